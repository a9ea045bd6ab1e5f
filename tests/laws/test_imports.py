"""No module imports itself by way of others, except for types."""

from graphlib import TopologicalSorter

import grimp


def test_there_is_no_import_cycle():
    graph = grimp.build_graph("kanly", exclude_type_checking_imports=True, cache_dir=None)
    assert {"kanly.domain.game", "kanly.infra.history.query"} <= graph.modules
    # This raises a CycleError that names the modules.
    TopologicalSorter({module: graph.find_modules_directly_imported_by(module) for module in graph.modules}).prepare()
