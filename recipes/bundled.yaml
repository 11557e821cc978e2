# The bundled model: half of the teacher's layers, taught syntax on every sentence that it learns to compress.
teacher: teacher.yaml
layers: [0, 2, 4, 6, 8, 11]
unpunctuated: 0.06
head_learning_rate: 6.0e-4
half_precision_weights: true
train:
  - {file: google/train_cased.jsonl.gz}
  - {file: google/train_lowercased.jsonl.gz, format: google_copy}
  - {file: russian/headlines.jsonl.gz, max_rate: 0.8, repeat: 2}
  - {file: russian/headlines.jsonl.gz, self_train: true, rows: 36000}
  - {file: russian/rewrites.jsonl.gz, max_rate: 0.7, repeat: 2}
  - {file: russian/rewrites.jsonl.gz, light: true}
  - {file: russian/rewrites.jsonl.gz, self_train: true, rows: 4000}
  - {file: clarke/written_train.jsonl, light: true, repeat: 2}
  - {file: clarke/broadcast_train.jsonl, light: true, repeat: 2}
  - {file: ud/en_ewt-ud-train.conllu.gz, format: treebank}
  - {file: ud/ru_taiga-ud-train.conllu.gz, format: treebank}
  - {file: ud/ru_taiga-ud-dev.conllu.gz, format: treebank}
  - {file: ud/ru_taiga-ud-test.conllu.gz, format: treebank}
  - {file: ud/ru_gsd-ud-dev.conllu.gz, format: treebank, repeat: 2}
  - {file: ud/ru_gsd-ud-test.conllu.gz, format: treebank, repeat: 2}
dev: [google/dev.jsonl, russian/dev.jsonl]
arguments:
  learning_rate: 2.5e-4
  weight_decay: 0.05
  warmup_steps: 0.03
  num_train_epochs: 2.5
  per_device_train_batch_size: 64
  load_best_model_at_end: false  # the rate decays to zero, and 1,200 dev sentences cannot rank the last checkpoints
