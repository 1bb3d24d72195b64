from playwright.sync_api import expect

from pages import HURRY, Server, finish_lesson, serious_findings

READY = """(id) => {
    const panel = window.jupyterapp?.shell.currentWidget;
    const kernel = panel?.sessionContext?.session?.kernel;
    return panel?.id === id && panel.sessionContext.isReady && kernel?.status === "idle";
}"""


def run_all(page, title):
    notebook = page.locator(".jp-NotebookPanel").filter(has=page.locator("h1", has_text=title))
    expect(notebook.locator("[data-status=idle]")).to_be_visible()
    # The indicator says idle before there is a kernel, and Run All would then do nothing.
    page.wait_for_function(READY, arg=notebook.get_attribute("id"))
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.get_by_text("Run All Cells", exact=True).locator("visible=true").last.click()
    expect(notebook.locator(".cl-board").first).to_be_in_viewport()
    return notebook


def test_a_learner_finishes_a_lesson_in_jupyterlab(visit, tmp_path):
    with Server(["lab", "--folder", "course"], tmp_path) as lab:
        page = visit(f"{lab.url}/?token=test", init_script=HURRY)
        run_all(page, "Start here").get_by_role("link", name="1 · Cards and tricks").first.click()
        finish_lesson(run_all(page, "1 · Cards and tricks"), "01-cards-and-tricks")
        # JupyterLab's own frame is not ours to mend.
        assert serious_findings(page, ".cl-board") == []
        page.get_by_role("tab", name="00-start.ipynb").click()
        expect(page.get_by_role("link", name="Name the cards")).to_contain_text("★ 39 of 39")
        page.close()
