"""The collector serves all of a caller's threads."""

import gc
import subprocess
import sys
import threading

import pdfs

import doc2dict

PDF = pdfs.build(pdfs.text(72, 90, "Hello"))


def test_the_collector_runs_on_for_the_callers_other_threads():
    states = []
    thread = threading.Thread(
        target=lambda: doc2dict.parse(PDF, progress=lambda *_: states.append(gc.isenabled()))
    )
    thread.start()
    thread.join()
    assert states == [True]


def test_the_collector_is_paused_for_a_parse_and_then_runs_again():
    script = (
        "import doc2dict, gc, sys\n"
        "doc2dict.parse(sys.stdin.buffer, progress=lambda *_: print(gc.isenabled()))\n"
        "print(gc.isenabled())"
    )
    done = subprocess.run([sys.executable, "-c", script], input=PDF, capture_output=True)
    assert done.stdout.split() == [b"False", b"True"]


def test_a_web_page_leaves_nothing_for_the_collector():
    menu = "".join(f"<li><a href='/{n}'>Page {n}</a>" for n in range(5))
    page = f"<link href=a><style>p{{color:red}}</style><nav><ul>{menu}</ul></nav><h1>Tides</h1>"
    page += "<p>The tide comes in twice a day, and it is highest at the new and the full moon." * 9
    doc2dict.parse(page.encode())
    gc.collect()
    gc.disable()
    try:
        assert doc2dict.parse(page.encode()).to_dict()["furniture"]
        assert gc.collect() == 0
    finally:
        gc.enable()
