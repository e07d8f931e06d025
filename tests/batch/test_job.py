import os
import signal
import subprocess
import sys
import time

import pytest

import rufes
from rufes.batch import job, journal

N_FILES = 240
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and resource limits")


@pytest.fixture(scope="module")
def corpus(tmp_path_factory, gold):
    folder = tmp_path_factory.mktemp("corpus")
    for n in range(N_FILES):
        (folder / f"d{n:03}.txt").write_text(gold[n % len(gold)].text[n : n + 600], "utf-8")
    return folder


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory, corpus, tiny_model):
    path = tmp_path_factory.mktemp("unbroken") / "out.tab"
    rufes.run(corpus, path, model=tiny_model)
    assert path.stat().st_size > 10_000
    return path.read_bytes()


def start(*arguments, **options):
    return subprocess.Popen([sys.executable, "-m", *map(str, arguments)], stderr=subprocess.PIPE, text=True, **options)


def wait_until(condition):
    deadline = time.monotonic() + 180
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def after_tasks(monkeypatch, n_tasks, action):
    add, calls = journal.Journal.add, []

    def counting(self, outcomes):
        add(self, outcomes)
        calls.append(None)
        if len(calls) == n_tasks:
            action()

    monkeypatch.setattr(journal.Journal, "add", counting)


def test_worker_processes_give_the_same_file(tmp_path, corpus, tiny_model, unbroken):
    summary = rufes.run(corpus, tmp_path / "out.tab", model=tiny_model, workers=2)
    assert ((tmp_path / "out.tab").read_bytes(), summary.n_documents) == (unbroken, N_FILES)
    assert os.listdir(tmp_path) == ["out.tab"]


@posix
def test_a_killed_run_resumes_to_the_same_file(tmp_path, corpus, tiny_model, unbroken):
    output, log = tmp_path / "out.tab", tmp_path / "out.tab.partial/journal.sqlite-wal"
    with start("rufes", "run", corpus, "--model", tiny_model, "-o", output) as process:
        wait_until(lambda: log.exists() and log.stat().st_size > 100_000)
        process.send_signal(signal.SIGSTOP)
        with pytest.raises(rufes.InputError, match="another run is writing it"):
            rufes.run(corpus, output, model=tiny_model)
        process.kill()
    assert not output.exists()
    assert 0 < rufes.run(corpus, output, model=tiny_model).n_resumed < N_FILES
    assert output.read_bytes() == unbroken


@pytest.mark.parametrize(("change", "n_reused"), [("nothing", 8), ("input", 7), ("config", 0), ("rules", 0)])
def test_only_work_with_the_same_recipe_and_input_is_reused(tmp_path, write, tiny_model, monkeypatch, change, n_reused):
    def interrupt():
        raise KeyboardInterrupt

    for n in range(9):
        write(f"in/{n}.txt", "The police left.")
    options = {"model": tiny_model, "rules": write("rules.yaml", "format: 1\nrules: []")}
    after_tasks(monkeypatch, 1, interrupt)
    with pytest.raises(KeyboardInterrupt):
        rufes.run(tmp_path / "in", tmp_path / "out.tab", **options)
    if change == "input":
        write("in/0.txt", "The police came.")
    elif change == "rules":
        write("rules.yaml", "format: 1\nrules: [{match: {kind: PRO}, drop: true}]")
    elif change == "config":
        options["type_threshold"] = 0.9
    assert rufes.run(tmp_path / "in", tmp_path / "out.tab", **options).n_resumed == n_reused


def test_a_dask_cluster_that_loses_a_worker_gives_the_same_file(tmp_path, corpus, tiny_model, unbroken, monkeypatch):
    distributed = pytest.importorskip("distributed")
    record = tmp_path / "scheduler.json"
    options = [
        "--host",
        "127.0.0.1",
        "--no-dashboard",
        "--scheduler-file",
        record,
        "--dashboard-address",
        "127.0.0.1:0",
    ]
    processes = [start("distributed.cli.dask_scheduler", "--port", 0, *options)]
    worker = ["distributed.cli.dask_worker", "--no-nanny", "--nthreads", 1, "--local-directory", tmp_path, *options]
    processes += [start(*worker), start(*worker)]
    try:
        with distributed.Client(scheduler_file=record, timeout=120) as client:
            client.wait_for_workers(2, timeout=120)
            after_tasks(monkeypatch, 4, processes[1].kill)
            rufes.run(corpus, tmp_path / "out.tab", model=tiny_model, scheduler=client.scheduler.address)
        assert processes[1].poll() is not None
        assert (tmp_path / "out.tab").read_bytes() == unbroken
    finally:
        for process in processes:
            process.kill()
            process.communicate()


@posix
def test_a_full_disk_gives_one_line_and_leaves_the_earlier_output(write, corpus, tiny_model, unbroken):
    import resource

    output = write("out.tab", "earlier")
    arguments = "rufes", "run", corpus, "--model", tiny_model, "-o", output
    process = start(*arguments, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (120_000, 120_000)))
    [message] = process.communicate()[1].splitlines()
    assert (process.returncode, output.read_text()) == (1, "earlier")
    assert "out.tab: cannot be written" in message
    assert rufes.run(corpus, output, model=tiny_model).n_resumed > 0
    assert output.read_bytes() == unbroken


@pytest.mark.parametrize("name", ["file.txt/out.tab", "folder.tab", "out.csv"])
def test_an_unwritable_output_is_found_before_any_work(tmp_path, write, corpus, tiny_model, monkeypatch, name):
    write("file.txt", "")
    (tmp_path / "folder.tab").mkdir()
    monkeypatch.setattr(job, "process", lambda *_: pytest.fail("work began"))
    with pytest.raises(rufes.InputError, match=name):
        rufes.run(corpus, tmp_path / name, model=tiny_model)
