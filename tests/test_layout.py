"""import-linter checks the order of the folders, and this the order of single modules."""

from graphlib import TopologicalSorter

import grimp


def test_no_modules_import_each_other_in_a_circle():
    graph = grimp.build_graph("bot", "cogs", "rules", "storage", cache_dir=None)
    imports = {
        each: graph.find_modules_directly_imported_by(each) - {each} for each in graph.modules
    }
    order = list(TopologicalSorter(imports).static_order())
    assert order.index("rules.dice") < order.index("cogs.setup")
