# Zhao, Luo and Aizawa (2018): the BiLSTM over words, tags and relations, on the ILP's pseudo-labels for Gigaword.
network: {cell: lstm, dropout: 0.2}
parser: stanza
train: [{file: gigaword/train.jsonl.gz, format: gigaword, ilp: true}]
arguments: {learning_rate: 2.0e-3, per_device_train_batch_size: 100, num_train_epochs: 5}
small:
  parser: bundled
  network: {vocabulary: 8000, embedding_size: 64, state_size: 128, layers: 2}
  train: [{file: gigaword/train.jsonl.gz, format: gigaword, ilp: true, rows: 8000}]
  arguments: {learning_rate: 4.0e-3, per_device_train_batch_size: 50, num_train_epochs: 3}
