# Zhao, Luo and Aizawa (2018): Evaluator-LM, on the sentences of Gigaword.
network: {head: evaluator, reads: words}
parser: stanza
train: [{file: gigaword/train.jsonl.gz, format: gigaword}]
dev: [{file: gigaword/dev.jsonl.gz, format: gigaword}]
arguments: {learning_rate: 2.5e-4, per_device_train_batch_size: 50, num_train_epochs: 5}
small:
  parser: bundled
  network: {cell: lstm, vocabulary: 8000, embedding_size: 64, state_size: 128, dropout: 0.1}
  arguments: {learning_rate: 8.0e-3, num_train_epochs: 2, eval_steps: 0.25}
