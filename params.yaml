version: null  # the rnnscope version that made this project; changing it reruns every stage
seed: 0  # for Word2vec, initial weights, batch order and samples; the split ignores it

corpus:
  source: imdb  # imdb, imdb-full, kinopoisk, karenina, tolstoy, multi30k, a URL, or null for `path`
  sha256: null  # checksum of the file at that URL
  path: data/raw  # your own file or folder, read when `source` is null
  unlabelled: data/unlabelled  # a file or folder of extra text, for training only
  max_documents: null  # documents to keep; null keeps all
  text_column: null  # name or number; null finds it
  label_column: null  # name or number; null finds it
  group_column: null  # the film or product; null finds it
  stars: null  # 5 or 10, the top of a rating scale; null finds it
  encoding: null  # null finds it
  pair: null  # endings of a translator's aligned files, such as de-en

split:
  val: 0.05  # share of the corpus that chooses the checkpoint
  test: 0.15  # share of the corpus that is only reported on
  block: 50  # adjacent rows kept together where the film is unknown
  mask_scores: true  # replace "8/10" and the like by #

base:
  model: data/base  # a trained model's folder to continue from; an empty folder starts afresh
  vocabulary: extend  # keep the base model's tokens, or extend them with the new text's

tokens:
  level: word  # char, word, bpe, or whitespace for text that is already tokenized
  vocabulary: 10000  # most tokens to keep; whitespace keeps all
  lowercase: true  # for word and bpe; char and whitespace always keep letter case

word2vec:
  size: 64  # numbers per token, for each window
  windows: [4, 100]  # tokens on each side; a narrow window finds grammar, a wide one topic and tone
  tokens: 20000000  # budget for each window, in tokens read
  max_epochs: 20  # most passes over a small corpus

contrasts:
  count: 8  # two-camp divisions of the documents to look for, without labels
  components: 128  # principal components that they are sought in
  pairs: 60000  # most frequent token pairs to count beside single tokens

train:
  tokens: 10000000  # budget of each model, in tokens
  max_epochs: 12  # most passes over a small corpus
  max_seconds: null  # if set, train each model for this long instead; not exactly repeatable
  batch_tokens: 3072  # tokens in a step, over all devices together
  negatives: 512  # tokens that the sampled softmax compares with; 0 for the full softmax
  clip: 1.0  # largest gradient norm
  validations: 10  # times to validate; the emergence curve is drawn from some of these
  val_tokens: 20000  # tokens of each such validation; `evaluate` reads them all
  accelerator: auto  # auto, cpu or gpu
  devices: 1  # GPUs, or CPU processes, on each node
  nodes: 1  # machines
  precision: auto  # auto is mixed precision where the hardware has it; full is float32

models:
  lstm:
    cell: lstm  # rnn, gru or lstm
    units: 256  # in each layer
    layers: 1
    wiring: stacked  # stacked, transition (layers inside a slice) or feedback (links across slices)
    t: 48  # history: tokens that a gradient travels back
    carry: true  # carry the state from window to window; false starts each window from zero
    outputs: every  # every (next token), last (does a space follow?) or delayed (translator)
    head: softmax  # softmax, vectors (a Word2vec vector comes out) or squared (the same, by squared error)
    attention: false  # for a translator
    memory: 100  # longest time to forget that the gates start with, in tokens; 0 for none
    grow: 3.0  # weight of the contrast loss that grows the neuron; 0 is a plain next-token model
    dropout: 0.0
    lr: 0.004  # Adam's rate, for vectors and biases
    matrix_lr: 0.01  # Muon's rate, for the matrices; null leaves them to Adam
    weight_decay: 0.1  # on the matrices
  rnn:
    cell: rnn
    units: 256
    layers: 1
    wiring: stacked
    t: 48
    carry: true
    outputs: every
    head: softmax
    attention: false
    memory: 100
    grow: 3.0
    dropout: 0.0
    lr: 0.004
    matrix_lr: 0.003
    weight_decay: 0.1
evaluate:
  prompts: [this film, the acting, i have never]  # one sample is drawn from each
  length: 80  # tokens in a sample
  temperature: 0.8
  beam: 5  # hypotheses that a translator keeps

neuron:
  documents: 6000  # most labelled training documents to choose the unit on
  prompt: this movie  # a neutral start for the steering samples
  samples: 200  # for each setting of the steering
