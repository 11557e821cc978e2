# Zhao, Luo and Aizawa (2018): seq2seq with attention, on the Google corpus.
network: {head: seq2seq, cell: lstm, dropout: 0.2}
parser: stanza
train:
  - google/train_cased.jsonl.gz
  - {file: google/train_lowercased.jsonl.gz, format: google_copy}
dev: [google/dev.jsonl]
arguments: {learning_rate: 2.0e-3, per_device_train_batch_size: 100, num_train_epochs: 5}
small:
  parser: bundled
  network: {vocabulary: 8000, embedding_size: 64, state_size: 128, layers: 2}
  train: [google/train_cased.jsonl.gz]
  arguments: {learning_rate: 4.0e-3, per_device_train_batch_size: 50, num_train_epochs: 3}
