"""The collector serves all of a caller's threads."""

import gc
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
