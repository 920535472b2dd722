import numpy as np

from rnnscope import layout
from rnnscope.errors import UserError
from rnnscope.files import write_array, write_json
from rnnscope.params.sections import Params
from rnnscope.progress import say
from rnnscope.project.gensim_build import has_gensim
from rnnscope.text.tokens import TokenFolder


def run(params: Params) -> None:
    if not has_gensim():
        raise UserError("Word2vec needs gensim. Run `rnnscope setup` once, then `dvc repro` again.")
    from rnnscope.text.word2vec import nearest_neighbours, train_vectors

    tokens = TokenFolder(layout.TOKENS)
    vectors = train_vectors(tokens, params.word2vec, params.seed)
    write_array(layout.VECTORS, vectors.astype(np.float32))
    neighbours = nearest_neighbours(vectors, tokens)
    write_json(layout.NEIGHBOURS, neighbours)
    for word, nearest in neighbours.items():
        say(f"{word}: {', '.join(nearest)}")
