# Kuvshinova (2020): a BiLSTM over lemmas, with fastText's vectors. `--vectors` names another file, such as navec's.
network: {reads: lemmas, cell: lstm, layers: 3, embedding_size: 300, state_size: 300, dropout: 0.35, vocabulary: 250000}
vectors: vectors/cc.ru.300.vec.gz
train:
  - {file: russian/headlines.jsonl.gz, max_rate: 0.7}
  - {file: russian/rewrites.jsonl.gz, max_rate: 0.7}
dev: [russian/dev.jsonl]
arguments: {learning_rate: 1.0e-3, weight_decay: 1.0e-3, per_device_train_batch_size: 20, num_train_epochs: 20}
small:
  network: {vocabulary: 30000}
  arguments: {num_train_epochs: 6}
