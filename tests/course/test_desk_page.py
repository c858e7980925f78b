"""``bayesbook mark`` from the installed wheel, in Chromium, by keyboard."""

import http.client
import re
import socket
import subprocess
import sys
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import psutil
import pytest
from playwright.sync_api import expect

SVG = """<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30"
onload="console.log('ran')"><script>console.log('ran')</script></svg>"""
MARKUP = "<img src=x onerror=\"console.log('ran')\"><script>console.log('ran')</script>"


@pytest.fixture
def serve(room, installed):
    """Hand in two notebooks, and give a way to start the command."""
    for who, text in {"ada": r"Apples, $\theta$. Ada Achebe", "bo": MARKUP}.items():
        notebook = room.notebook(who, {"7": 0.1} if who == "bo" else {}, text=text)
        cell = next(c for c in notebook["cells"] if "# Draw" in "".join(c["source"]))
        shown = ({"image/svg+xml": SVG}, {"text/html": f"<table><td>{MARKUP}</table>"})
        cell["outputs"] = [{"data": data} for data in shown]
        room.hand_in(f"{who}.ipynb", notebook)
    room.grade()
    run = "from bayesbook.cli import main; raise SystemExit(main())"
    with ExitStack() as stack:

        def start():
            server = subprocess.Popen(
                [sys.executable, "-c", run, "mark", "1", "--no-browser"],
                cwd=room.root,
                env=installed.env,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
            )
            stack.enter_context(server)
            stack.callback(server.kill)
            return server, re.search(r"http\S+", server.stdout.readline())[0]

        yield start


def press(page, *keys):
    for key in (*keys, None):
        page.wait_for_selector("body[aria-busy=false]", state="attached")
        if key:
            page.keyboard.press(key)


def ticks(page):
    press(page)
    share = "box => box.indeterminate ? 0.5 : Number(box.checked)"
    return [box.evaluate(share) for box in page.get_by_role("checkbox").all()]


def test_a_class_is_marked_through_a_reload_a_second_tab_and_a_crash(
    room, serve, browser
):
    server, address = serve()
    context = browser.new_context(viewport={"width": 1366, "height": 680})
    logged, asked, given = [], [], {"ada": [], "bo": []}
    context.on("console", lambda message: logged.append(message.text))
    context.on("weberror", lambda error: logged.append(str(error.error)))
    context.on("request", lambda request: asked.append(request.url))

    def tab(address):
        page = context.new_page()
        page.goto(address)
        press(page)
        return page

    def note(page, mark):
        """Keep an account of the marks, knowing each student by their words."""
        press(page)
        who = "ada" if "Apples" in page.inner_text("#answer") else "bo"
        given[who].append(mark)
        assert not re.search(r"(?i)\b(ada|achebe|bo|brontë)\b", page.content())
        right = room.scheme.issues[who].key.right["7"].value
        assert f"{right:.5g}" in page.inner_text("#numbers")
        if who == "ada":
            assert page.locator("#answer math").text_content() == "θ"
        else:
            assert page.inner_text("#answer").strip() == MARKUP

    # Question 1. Ticks outlast a reload, saved or not, and a comment is reused.
    page = tab(address)
    expect(page.locator("main img")).to_have_js_property("naturalWidth", 40)
    press(page, "Enter")  # with nothing ticked, which must not give 0
    expect(page.locator("nav")).to_contain_text("Q1 0/2")
    note(page, 1.5)
    press(page, "1", "Shift+Digit2")
    page.reload()
    assert ticks(page) == [1, 0.5]
    press(page, "c", *"Say more.", "Enter")
    note(page, 1)
    press(page, "ArrowLeft")
    page.reload()
    assert ticks(page) == [1, 0.5]
    press(page, "u", "2", "r", "1", "Enter")

    # Question 6. Two tabs mark one answer, and neither overwrites the other unseen.
    second = tab(address)
    assert second.url == page.url
    assert not second.locator("main img").count()
    press(second, "a", "Enter")
    press(page, "1", "Enter", "Enter", "ArrowRight")
    expect(page.get_by_role("alert")).to_contain_text("The record has the mark 3")
    note(page, 1)
    press(page, "o")
    note(page, 2.25)
    press(page, "m", *"9", "Enter")
    expect(page.get_by_role("alert")).to_contain_text("NOT SAVED. Give a mark from 0")
    press(page, "m", *"2.25", "Enter")
    press(second, "0", "Enter")
    expect(second.get_by_role("alert")).to_contain_text("the mark 2.25")
    press(second, "d")
    expect(second.locator("#mark")).to_have_value("2.25")

    # Question 9. The server is killed, and a mark given meanwhile is not dropped.
    note(page, 3)
    press(page, "a", "Enter")
    server.kill()
    server.wait()
    note(page, 2)
    press(page, "1", "3", "Enter")
    expect(page.get_by_role("alert")).to_contain_text("NOT SAVED")
    page.close()
    server, again = serve()
    page = tab(again)
    assert again != address
    expect(page.get_by_role("status")).to_contain_text("answer 2 of 2 has 2")
    expect(second).to_have_url(re.compile(re.escape(again)))

    # The review, and the files.
    press(page, "Enter")
    expect(page.locator("#answer")).to_contain_text("Nothing was handed in.")
    press(page, "w")
    expect(page.locator("#more")).to_contain_text("Chen, Cy")
    press(page, "Escape", "4", "Enter")
    expect(page.locator("main")).to_contain_text("All marked")
    totals = [12 + sum(given["ada"]), 10 + sum(given["bo"]), 4]
    assert [float(row["total"]) for row in room.grades().values()] == totals
    assert [float(r["Assignment 1"]) for r in room.table("canvas.csv")[1:]] == totals
    assert all("Say more." in room.feedback(who) for who in given)
    pages = "".join(map(room.feedback, given))
    assert "Met: The rate and its uncertainty" in pages
    assert "Not met: Explaining why the label differs" in pages
    assert [line for line in logged if "Failed to load resource" not in line] == []
    assert all(url.startswith((address, again)) for url in asked)

    # Stopping writes the files too, with what was typed in the sheet meanwhile.
    press(page, "Shift+Q", "7", "Enter", "b", "x", "ArrowRight")
    press(page, "5", "Escape", "ArrowRight")
    room.type_in({"Q9 ada": {"comment": "From the sheet."}})
    server.terminate()
    assert "up to date" in server.communicate()[0].splitlines()[-1]
    assert (server.returncode, room.grades()["cy"]["total"]) == (0, "5")
    assert "From the sheet." in room.feedback("ada")
    context.close()


def test_only_the_holder_of_the_address_is_answered(room, serve):
    server, address = serve()
    url = urlsplit(address)

    def ask(path, body=None, **headers):
        with closing(http.client.HTTPConnection(url.hostname, url.port)) as connection:
            connection.request("POST" if body else "GET", path, body, headers)
            response = connection.getresponse()
            return response.status, response.read().decode(), response.headers

    status, _, headers = ask(url.path)
    assert status == 200
    policy = headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy
    sockets = psutil.Process(server.pid).net_connections()
    assert {each.laddr.ip for each in sockets} == {"127.0.0.1"}
    assert ask(url.path, Host=f"example.org:{url.port}")[0] == 400
    for path in ("/", "/unmarked", f"{url.path[:-2]}/unmarked", "/%C3%A9/"):
        assert ask(path)[0] == 403
    assert ask("/finish", "{}")[0] == 403

    answer = f"{url.path}answers/" + ask(f"{url.path}unmarked")[1].split('"')[3]
    assert ask(f"{answer}/who")[0] == 404
    assert [ask(answer, body)[0] for body in ("[", "[]", '{"stamp": ""}')] == [
        422,
        422,
        409,
    ]
    picture = re.search(r"/pictures/\w+", ask(answer)[1])[0]
    _, content, headers = ask(answer + picture)
    assert (content, headers["Content-Disposition"]) == (SVG, "attachment")
    assert headers["Content-Security-Policy"].startswith("sandbox;")

    # A sheet that cannot be merged is left alone, and the way out is given.
    typed = room.type_in({"Q1 ada": {"mark": "30"}}).read_bytes()
    assert "are not up to date" in ask(f"{url.path}finish", "{}")[1]
    server.terminate()
    assert "then run: bayesbook grade 1-rate" in server.communicate()[0]
    assert (server.returncode, (room.place / "marks.csv").read_bytes()) == (1, typed)


def test_it_refuses_to_start_without_work_or_a_port(room, capsys):
    assert room.run("mark", 1, "--no-browser", "--port", 0) == 1
    assert "No work has been taken in" in capsys.readouterr().err
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert room.run("mark", 1, "--port", taken.getsockname()[1]) == 1
    assert "is in use" in capsys.readouterr().err
