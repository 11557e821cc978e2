# Zhao, Luo and Aizawa (2018): Evaluator-SLM, on the sentences of the Google corpus.
network: {head: evaluator, reads: tagged}
parser: stanza
train:
  - google/train_cased.jsonl.gz
  - {file: google/train_lowercased.jsonl.gz, format: google_copy}
dev: [google/dev.jsonl]
arguments: {learning_rate: 2.5e-4, per_device_train_batch_size: 50, num_train_epochs: 5}
small:
  parser: bundled
  network: {cell: lstm, vocabulary: 5000, embedding_size: 64, state_size: 128, dropout: 0.1}
  train: [google/train_cased.jsonl.gz]
  arguments: {learning_rate: 8.0e-3, num_train_epochs: 3, eval_steps: 0.25}
