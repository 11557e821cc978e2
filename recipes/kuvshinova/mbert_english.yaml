# Kuvshinova (2020): the English half of mbert_transfer.yaml.
base: google-bert/bert-base-multilingual-cased
train: [{file: google/train_cased.jsonl.gz, rows: 8000}]
dev: [russian/dev.jsonl]
arguments: {learning_rate: 3.0e-5, per_device_train_batch_size: 8, num_train_epochs: 3}
small:
  train: [{file: google/train_cased.jsonl.gz, rows: 4000}]
  freeze_embeddings: true
  dropout: 0.0
  arguments: {learning_rate: 5.0e-5, per_device_train_batch_size: 24, num_train_epochs: 1, eval_steps: 0.5}
