# The first teacher after one pass over the whole Google corpus, with enough Russian that it does not forget it.
base: first_teacher.yaml
unpunctuated: 0.06
head_learning_rate: 3.0e-4
train:
  - {file: google/train_lowercased.jsonl.gz, format: google_copy}
  - {file: russian/headlines.jsonl.gz, max_rate: 0.8, repeat: 2}
  - {file: russian/rewrites.jsonl.gz, max_rate: 0.7, repeat: 2}
  - {file: ud/ru_taiga-ud-train.conllu.gz, format: treebank}
  - {file: ud/ru_taiga-ud-dev.conllu.gz, format: treebank}
  - {file: ud/ru_taiga-ud-test.conllu.gz, format: treebank}
  - {file: ud/ru_gsd-ud-dev.conllu.gz, format: treebank, repeat: 2}
  - {file: ud/ru_gsd-ud-test.conllu.gz, format: treebank, repeat: 2}
dev: [google/dev.jsonl, russian/dev.jsonl]
arguments:
  learning_rate: 1.2e-4
  warmup_steps: 0.03
  num_train_epochs: 1
  per_device_train_batch_size: 64
  eval_steps: 0.125
  load_best_model_at_end: false
