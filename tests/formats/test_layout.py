from concurrent.futures import ThreadPoolExecutor

from gi_core.formats.grammars.graphviz import lay_out


def ring(size):
    return "digraph {" + ";".join(f'{n} -> {(n + 1) % size} [label="λ{n}"]' for n in range(size)) + "}"


def test_threads_get_the_layouts_that_they_would_get_alone():
    def draw(size):
        return lay_out(ring(size), "json0")

    sizes = [*range(2, 12)] * 6
    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(draw, sizes)) == list(map(draw, sizes))
