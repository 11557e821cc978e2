# Kuvshinova (2020): RuBERT under a linear head.
base: DeepPavlov/rubert-base-cased
train:
  - {file: russian/headlines.jsonl.gz, max_rate: 0.7}
  - {file: russian/rewrites.jsonl.gz, max_rate: 0.7}
dev: [russian/dev.jsonl]
arguments: {learning_rate: 3.0e-5, per_device_train_batch_size: 8, num_train_epochs: 6}
small:
  freeze_embeddings: true
  dropout: 0.0
  arguments: {learning_rate: 5.0e-5, per_device_train_batch_size: 24, num_train_epochs: 1.5, eval_steps: 0.5}
