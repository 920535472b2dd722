# Written by rnnscope. Parameters are in params.yaml.
stages:
  download:
    cmd: python -m rnnscope.stages download
    deps:
      - ${corpus.path}
      - ${corpus.unlabelled}
      - src/rnnscope/corpus/cleaning.py
      - src/rnnscope/corpus/documents.py
      - src/rnnscope/corpus/readers
      - src/rnnscope/corpus/settings.py
      - src/rnnscope/corpus/sources
      - src/rnnscope/corpus/store.py
      - src/rnnscope/errors.py
      - src/rnnscope/files.py
      - src/rnnscope/layout.py
      - src/rnnscope/params/sections.py
      - src/rnnscope/printable.py
      - src/rnnscope/progress.py
      - src/rnnscope/stages/download.py
    params:
      - corpus
      - tokens.level
    outs:
      - data/corpus
  tokenize:
    cmd: python -m rnnscope.stages tokenize
    deps:
      - data/corpus
      - ${base.model}
      - src/rnnscope/corpus/documents.py
      - src/rnnscope/corpus/duplicates.py
      - src/rnnscope/corpus/scores.py
      - src/rnnscope/corpus/settings.py
      - src/rnnscope/corpus/split
      - src/rnnscope/corpus/store.py
      - src/rnnscope/errors.py
      - src/rnnscope/files.py
      - src/rnnscope/layout.py
      - src/rnnscope/model/base.py
      - src/rnnscope/params/sections.py
      - src/rnnscope/printable.py
      - src/rnnscope/progress.py
      - src/rnnscope/stages/tokenize.py
      - src/rnnscope/text/encoding.py
      - src/rnnscope/text/tokenizer.py
      - src/rnnscope/text/tokens.py
      - src/rnnscope/text/vocabulary.py
    params:
      - split
      - tokens
      - base.vocabulary
    outs:
      - data/splits
      - data/tokens
  window:
    foreach: ${models}
    do:
      cmd: python -m rnnscope.stages window ${key}
      deps:
        - data/tokens
        - src/rnnscope/corpus/documents.py
        - src/rnnscope/corpus/settings.py
        - src/rnnscope/errors.py
        - src/rnnscope/files.py
        - src/rnnscope/layout.py
        - src/rnnscope/params/sections.py
        - src/rnnscope/printable.py
        - src/rnnscope/progress.py
        - src/rnnscope/stages/window.py
        - src/rnnscope/text/tokenizer.py
        - src/rnnscope/text/tokens.py
        - src/rnnscope/text/vocabulary.py
        - src/rnnscope/text/windows.py
      params:
        - models.${key}
      outs:
        - data/windows/${key}.safetensors
        - reports/${key}/windows.txt
  word2vec:
    cmd: python -m rnnscope.stages word2vec
    deps:
      - data/tokens
      - src/rnnscope/corpus/documents.py
      - src/rnnscope/corpus/settings.py
      - src/rnnscope/errors.py
      - src/rnnscope/files.py
      - src/rnnscope/layout.py
      - src/rnnscope/params/sections.py
      - src/rnnscope/printable.py
      - src/rnnscope/progress.py
      - src/rnnscope/project/gensim_build.py
      - src/rnnscope/stages/word2vec.py
      - src/rnnscope/text/tokenizer.py
      - src/rnnscope/text/tokens.py
      - src/rnnscope/text/vocabulary.py
      - src/rnnscope/text/word2vec.py
    params:
      - seed
      - word2vec
    outs:
      - data/word2vec/vectors.npy
      - reports/neighbours.json
  contrasts:
    cmd: python -m rnnscope.stages contrasts
    deps:
      - data/tokens
      - src/rnnscope/corpus/documents.py
      - src/rnnscope/corpus/settings.py
      - src/rnnscope/errors.py
      - src/rnnscope/files.py
      - src/rnnscope/layout.py
      - src/rnnscope/params/sections.py
      - src/rnnscope/printable.py
      - src/rnnscope/progress.py
      - src/rnnscope/stages/contrasts.py
      - src/rnnscope/text/bags.py
      - src/rnnscope/text/contrasts.py
      - src/rnnscope/text/tokenizer.py
      - src/rnnscope/text/tokens.py
      - src/rnnscope/text/vocabulary.py
    params:
      - contrasts
    outs:
      - data/contrasts.npy
  train:
    foreach: ${models}
    do:
      cmd: python -m rnnscope.stages train ${key}
      deps:
        - data/tokens
        - data/windows/${key}.safetensors
        - data/word2vec/vectors.npy
        - data/contrasts.npy
        - ${base.model}
        - src/rnnscope/corpus/cleaning.py
        - src/rnnscope/corpus/documents.py
        - src/rnnscope/corpus/scores.py
        - src/rnnscope/corpus/settings.py
        - src/rnnscope/errors.py
        - src/rnnscope/files.py
        - src/rnnscope/hardware.py
        - src/rnnscope/layout.py
        - src/rnnscope/model
        - src/rnnscope/networks
        - src/rnnscope/params/sections.py
        - src/rnnscope/printable.py
        - src/rnnscope/progress.py
        - src/rnnscope/project/code.py
        - src/rnnscope/stages/train.py
        - src/rnnscope/text/heldout.py
        - src/rnnscope/text/tokenizer.py
        - src/rnnscope/text/tokens.py
        - src/rnnscope/text/vocabulary.py
        - src/rnnscope/text/windows.py
        - src/rnnscope/training
      params:
        - seed
        - train
        - models.${key}
      outs:
        - data/trained/${key}
        - reports/${key}/run.json
      plots:
        - reports/${key}/curve.csv:
            x: tokens
            y: val_loss
  evaluate:
    foreach: ${models}
    do:
      cmd: python -m rnnscope.stages evaluate ${key}
      deps:
        - data/splits
        - data/tokens
        - data/trained/${key}
        - src/rnnscope/corpus/cleaning.py
        - src/rnnscope/corpus/documents.py
        - src/rnnscope/corpus/scores.py
        - src/rnnscope/corpus/settings.py
        - src/rnnscope/corpus/store.py
        - src/rnnscope/errors.py
        - src/rnnscope/evaluation
        - src/rnnscope/files.py
        - src/rnnscope/hardware.py
        - src/rnnscope/layout.py
        - src/rnnscope/model/activations.py
        - src/rnnscope/model/beam.py
        - src/rnnscope/model/colouring.py
        - src/rnnscope/model/model.py
        - src/rnnscope/model/neuron.py
        - src/rnnscope/model/options.py
        - src/rnnscope/model/sampling.py
        - src/rnnscope/model/store.py
        - src/rnnscope/networks
        - src/rnnscope/params/sections.py
        - src/rnnscope/printable.py
        - src/rnnscope/progress.py
        - src/rnnscope/stages/evaluate.py
        - src/rnnscope/text/heldout.py
        - src/rnnscope/text/tokenizer.py
        - src/rnnscope/text/tokens.py
        - src/rnnscope/text/vocabulary.py
        - src/rnnscope/text/windows.py
        - src/rnnscope/training/history.py
        - src/rnnscope/training/origin.py
      params:
        - seed
        - evaluate
      outs:
        - data/evaluations/${key}.json
      metrics:
        - reports/${key}/metrics.json:
            cache: false
  neuron:
    foreach: ${models}
    do:
      cmd: python -m rnnscope.stages neuron ${key}
      deps:
        - data/splits
        - data/tokens
        - data/trained/${key}
        - src/rnnscope/corpus/cleaning.py
        - src/rnnscope/corpus/documents.py
        - src/rnnscope/corpus/scores.py
        - src/rnnscope/corpus/settings.py
        - src/rnnscope/corpus/store.py
        - src/rnnscope/errors.py
        - src/rnnscope/evaluation/novelty.py
        - src/rnnscope/files.py
        - src/rnnscope/hardware.py
        - src/rnnscope/layout.py
        - src/rnnscope/model/activations.py
        - src/rnnscope/model/beam.py
        - src/rnnscope/model/colouring.py
        - src/rnnscope/model/model.py
        - src/rnnscope/model/neuron.py
        - src/rnnscope/model/options.py
        - src/rnnscope/model/sampling.py
        - src/rnnscope/model/store.py
        - src/rnnscope/networks
        - src/rnnscope/neuron
        - src/rnnscope/params/sections.py
        - src/rnnscope/printable.py
        - src/rnnscope/progress.py
        - src/rnnscope/stages/neuron.py
        - src/rnnscope/text/bags.py
        - src/rnnscope/text/tokenizer.py
        - src/rnnscope/text/tokens.py
        - src/rnnscope/text/vocabulary.py
        - src/rnnscope/training/history.py
        - src/rnnscope/training/origin.py
      params:
        - seed
        - neuron
      outs:
        - data/models/${key}
        - data/findings/${key}.json
      metrics:
        - reports/${key}/neuron.json:
            cache: false
  report:
    cmd: python -m rnnscope.stages report
    deps:
      - data/splits
      - data/tokens
      - reports/neighbours.json
      - data/contrasts.npy
      - data/trained
      - data/evaluations
      - data/findings
      - data/models
      - src/rnnscope/corpus/cleaning.py
      - src/rnnscope/corpus/documents.py
      - src/rnnscope/corpus/scores.py
      - src/rnnscope/corpus/settings.py
      - src/rnnscope/corpus/store.py
      - src/rnnscope/errors.py
      - src/rnnscope/files.py
      - src/rnnscope/hardware.py
      - src/rnnscope/layout.py
      - src/rnnscope/model/activations.py
      - src/rnnscope/model/beam.py
      - src/rnnscope/model/colouring.py
      - src/rnnscope/model/model.py
      - src/rnnscope/model/neuron.py
      - src/rnnscope/model/options.py
      - src/rnnscope/model/sampling.py
      - src/rnnscope/model/store.py
      - src/rnnscope/networks
      - src/rnnscope/params/sections.py
      - src/rnnscope/printable.py
      - src/rnnscope/progress.py
      - src/rnnscope/report
      - src/rnnscope/stages/report.py
      - src/rnnscope/text/tokenizer.py
      - src/rnnscope/text/tokens.py
      - src/rnnscope/text/vocabulary.py
      - src/rnnscope/training/history.py
      - src/rnnscope/training/origin.py
    params:
      - corpus
      - split
      - tokens
      - word2vec
      - contrasts
      - models
    outs:
      - reports/index.html
      - reports/plots
      - reports/summary.md:
          cache: false
          persist: true
plots:
  - reports/plots
