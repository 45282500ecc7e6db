"""An import-linter contract, named in pyproject.toml: no two folders import each other, at any depth."""

from collections import defaultdict
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from importlinter import Contract, ContractCheck, output


def _sides(graph, importer, imported):
    """The two folders that an import crosses between, inside the nearest package that holds both modules.

    A package's own modules count as one folder, named "package.*". In `game` itself each module counts alone.
    """
    first, second = importer.split("."), imported.split(".")
    depth = next((n for n, (a, b) in enumerate(zip(first, second, strict=False)) if a != b), None)
    depth = min(len(first), len(second)) if depth is None else depth

    def side(parts):
        name = ".".join(parts[: depth + 1])
        is_folder = len(parts) > depth and (depth == 1 or graph.find_children(name))
        return name if is_folder else ".".join(parts[:depth]) + ".*"

    return side(first), side(second)


class NoCycles(Contract):
    def check(self, graph, verbose):
        modules = graph.find_descendants("game")
        edges, examples = defaultdict(set), {}
        for importer in sorted(modules):
            for imported in sorted(graph.find_modules_directly_imported_by(importer) & modules):
                upper, lower = _sides(graph, importer, imported)
                if upper == lower:  # Inside one folder, no two modules may import each other either.
                    upper, lower = f"{importer}.py", f"{imported}.py"
                edges[lower].add(upper)
                examples[upper, lower] = f"{importer} -> {imported}"
        try:
            TopologicalSorter(edges).prepare()
        except CycleError as error:
            cycle = error.args[1]
            imports = [examples[pair] for pair in pairwise(cycle)]
            return ContractCheck(kept=False, metadata={"imports": imports})
        return ContractCheck(kept=True)

    def render_broken_contract(self, check):
        output.print_error("These imports form a cycle:")
        for each in check.metadata["imports"]:
            output.print_error(each, bold=False)
