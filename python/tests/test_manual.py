import doctest

import nbclient
import nbformat


def test_the_manual_prints_what_it_shows():
    with open("docs/python.md") as page:
        text = page.read().replace("```", "")
    test = doctest.DocTestParser().get_doctest(text, {}, "python.md", None, 0)
    failed_count, attempted_count = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert failed_count == 0 < attempted_count


def test_the_notebook_runs_and_draws():
    notebook = nbformat.read("examples/tour.ipynb", as_version=4)
    nbclient.NotebookClient(notebook, resources={"metadata": {"path": "examples"}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum("image/svg+xml" in output.get("data", {}) for output in outputs) == 8
