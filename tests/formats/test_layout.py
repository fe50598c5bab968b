from concurrent.futures import ThreadPoolExecutor

from gi_core.formats.grammars.graphviz import MOST_EDGES_IN_PROCESS, lay_out


def ring(size):
    return "digraph {" + ";".join(f'{n} -> {(n + 1) % size} [label="λ{n}"]' for n in range(size)) + "}"


def test_threads_get_the_layouts_that_they_would_get_alone():
    def draw(size):
        return lay_out(ring(size), "json0", size)

    sizes = [*range(2, 12)] * 6 + [MOST_EDGES_IN_PROCESS + 1]
    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(draw, sizes)) == list(map(draw, sizes))


def test_a_process_of_its_own_draws_the_same():
    assert lay_out(ring(5), "json0", MOST_EDGES_IN_PROCESS + 1) == lay_out(ring(5), "json0", 5)
