from playwright.sync_api import expect

from pages import HURRY, Server, finish_lesson, serious_findings


def test_a_learner_finishes_a_lesson_in_jupyterlab(visit, tmp_path):
    with Server(["lab", "--folder", "course"], tmp_path) as lab:
        page = visit(f"{lab.url}/?token=test", init_script=HURRY)
        page.get_by_role("link", name="2 · Trump ranking").click()
        expect(page.get_by_role("heading", name="2 · Trump ranking")).to_be_visible()
        expect(page.locator(".jp-NotebookPanel:visible [data-status=idle]")).to_be_visible()
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.get_by_text("Run All Cells", exact=True).locator("visible=true").last.click()
        expect(page.locator(".cl-board:visible").first).to_be_in_viewport()
        finish_lesson(page, "02-trump-ranking")
        # JupyterLab's own frame is not ours to mend.
        assert serious_findings(page, ".cl-board") == []
        page.close()
