import pytest
import torch

from rufes.encoding.graph import Graph
from rufes.encoding.runtimes import open_graph


@pytest.mark.parametrize(("n_rows", "width"), [(1, 7), (1, 64), (9, 33), (40, 768), (3, 1501)])
def test_the_largest_inputs_do_not_overflow(n_rows, width):
    torch.manual_seed(width)
    weight = torch.cat([torch.ones(1, width), -torch.ones(1, width), torch.randn(60, width), 9 * torch.eye(width)[:4]])
    weight[2], weight[3] = (torch.tensor(pattern).repeat(width)[:width] for pattern in ([1, 0, 0, 1], [1, 0, 1, 0]))
    graph = Graph()
    run = open_graph(graph.serialise(graph.linear(graph.input, weight, None)))
    # Each weight is read alone, where no sum can overflow.
    rounded = run(torch.eye(width).numpy())
    torch.testing.assert_close(rounded, weight.T, atol=0.04, rtol=0)
    torch.testing.assert_close(
        run(torch.ones(n_rows, width).numpy()), rounded.sum(0).expand(n_rows, -1), atol=0.02, rtol=0
    )
