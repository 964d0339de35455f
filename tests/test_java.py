"""Java UDFs, built from tests/java against `hivesh --classpath`.

tests/java/recorded.jsonl holds what real Hive 4.2 made of the same sources and scripts.
"""

import json
import os
import re
import shutil
import subprocess
import zipfile

import pytest
from harness import HIVESH, ROOT, SANITIZED, SECONDS, java_environment, rows, run
from terminal import PROMPT, Terminal
from test_cases import error_pattern

SOURCES = ROOT / "tests/java"
RECORDED = [json.loads(line) for line in (SOURCES / "recorded.jsonl").read_text().splitlines()]
NO_JAVA = {"PATH": "/nonexistent", "JAVA_HOME": ""}


def create(name, jar="udfs.jar"):
    return f"ADD JAR {jar}; CREATE TEMPORARY FUNCTION f AS 'com.example.hive.{name}';"


def build_jar(jar, sources, classpath):
    """Leaves out the classes of org.apache, as a build with `provided` dependencies does."""
    classes = jar.with_suffix(".classes")
    shutil.rmtree(classes, ignore_errors=True)
    options = ["--release", "8", "-nowarn", "-encoding", "UTF-8"]
    subprocess.run(["javac", *options, "-cp", classpath, "-d", classes, *sources], check=True)
    with zipfile.ZipFile(jar, "w") as archive:
        for file in sorted((classes / "com").rglob("*.class")):
            archive.write(file, file.relative_to(classes))


@pytest.fixture(scope="module")
def classpath():
    return rows("", "--classpath", env=java_environment()).strip()


@pytest.fixture(scope="module")
def folder(tmp_path_factory, classpath):
    folder = tmp_path_factory.mktemp("jars")
    build_jar(folder / "udfs.jar", SOURCES.rglob("*.java"), classpath)
    return folder


@pytest.fixture
def hivesh(folder):
    def run_script(script, *options, env=None):
        return run(*options, stdin=script, cwd=folder, env={**java_environment(), **(env or {})})

    return run_script


def flat(text):
    return " ".join(text.split())


@pytest.mark.parametrize("case", RECORDED, ids=lambda case: case["topic"])
def test_as_real_hive(hivesh, case):
    result = hivesh(case["sql"], "-S")
    if "out" in case:
        assert (result.returncode, result.stdout) == (0, case["out"]), result.stderr
        return
    assert result.returncode != 0
    assert re.search(error_pattern(case["error"]), result.stderr)
    words = re.search(
        r"(Failed with exception )?\S*HiveException: ?Unable to execute method.*?:(?!java)(.*)"
        r"|(No matching|Ambiguous) method.*choices:|FAILED: Class .*"
        r"|Unable to instantiate.*settings",
        case["error"],
    )
    if words and "NullPointerException" not in case["error"]:
        assert words.group() in result.stderr


def test_the_walk_through_in_the_manual(tmp_path):
    blocks = dict(re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs/java.md").read_text(), re.DOTALL))
    (tmp_path / "DecodeUrl.java").write_text(blocks["java"])
    environment = {
        **os.environ,
        **java_environment(),
        "PATH": f"{HIVESH.parent}:{os.environ['PATH']}",
    }
    subprocess.run(["sh", "-ec", blocks["sh"]], cwd=tmp_path, env=environment, check=True)
    assert rows(blocks["sql"], cwd=tmp_path, env=environment) == blocks["text"]


def test_resources_are_announced_and_need_no_java(hivesh):
    result = hivesh("ADD JAR udfs.jar; ADD FILE udfs.jar; DELETE JAR udfs.jar;", env=NO_JAVA)
    assert result.stderr.splitlines() == [
        "Added [udfs.jar] to class path",
        "Added resources: [udfs.jar]",
        "Added resources: [udfs.jar]",
        "Deleted [udfs.jar] from class path",
    ]


def test_missing_jar_fails_as_in_hive():
    result = run("-S", "-e", "ADD JAR 'gone.jar'")
    assert result.returncode == 1
    assert result.stdout == "Query returned non-zero code: 1, cause: 'gone.jar' does not exist\n"
    assert "takes no quotes" in result.stderr


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("ADD JAR hdfs://cluster.example/udfs.jar", "only local files"),
        ("ADD ARCHIVE a.zip", "Hive has archives"),
        ("ADD JAR", "Usage"),
        ("ADD FILE /dev/null/x", "Not a directory"),
    ],
)
def test_resources_that_are_refused(script, message):
    result = run("-S", "-e", script)
    assert result.returncode != 0
    assert message in result.stderr


@pytest.mark.parametrize("locale", ["C.UTF-8", "C"])
def test_file_uri_with_an_awkward_name(hivesh, folder, locale):
    jar = shutil.copy(folder / "udfs.jar", folder / "my café #1.jar")
    result = hivesh(
        create("DecodeUrl", jar.as_uri()) + "SELECT f('%C3%A9');", env={"LC_ALL": locale}
    )
    assert result.stdout == "é\n", result.stderr


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("com.example.hive.DecodeURL", "did you mean com.example.hive.DecodeUrl?"),
        ("DecodeUrl", "did you mean com.example.hive.DecodeUrl?"),
        ("com.example.hive.Types.Split", "did you mean com.example.hive.Types$Split?"),
        ("com.example.hive.Habits$BadInitializer", "a static initializer threw"),
    ],
)
def test_class_that_cannot_be_loaded(hivesh, name, message):
    result = hivesh(f"ADD JAR udfs.jar; CREATE TEMPORARY FUNCTION f AS '{name}';")
    assert result.returncode == 1
    assert "return code 1 from org.apache.hadoop.hive.ql.ddl.DDLTask" in result.stderr
    assert message in flat(result.stderr)


def test_classes_in_the_working_folder_are_not_loaded(folder):
    script = create("DecodeUrl", "../udfs.jar") + "SELECT f('a+b');"
    assert rows(script, cwd=folder / "udfs.classes", env=java_environment()) == "a b\n"


def rewrite_jar(folder, name, change):
    with zipfile.ZipFile(folder / "udfs.jar") as old, zipfile.ZipFile(folder / name, "w") as new:
        for entry in old.namelist():
            new.writestr(entry, change(old.read(entry)))


def test_jar_too_new_names_both_versions(hivesh, folder):
    rewrite_jar(folder, "new.jar", lambda code: code[:7] + bytes([44 + 99]) + code[8:])
    errors = hivesh(create("DecodeUrl", "new.jar")).stderr
    assert re.search(r"compiled for Java 99, but this is Java \d+", errors)


def test_classes_of_hive_that_are_lacking(hivesh, folder, classpath, tmp_path):
    generic = "org.apache.hadoop.hive.ql.udf.generic"
    sources = {
        "GenericUDF": f"package {generic}; public class GenericUDF {{}}",
        "Library": "package org.apache.x; public class Library { public static int one; }",
        "Modern": "package com.example.hive;"
        f" public class Modern extends {generic}.GenericUDF {{}}",
        "Needy": "package com.example.hive; public class Needy extends DecodeUrl {"
        " public int evaluate() { return org.apache.x.Library.one; } }",
    }
    for name, source in sources.items():
        (tmp_path / f"{name}.java").write_text(source)
    build_jar(folder / "more.jar", tmp_path.glob("*.java"), f"{classpath}:{folder}/udfs.jar")
    assert "GenericUDF, which Hive runs but hivesh" in hivesh(create("Modern", "more.jar")).stderr
    errors = hivesh(create("Needy", "udfs.jar more.jar") + "SELECT f();").stderr
    assert "org.apache.x.Library is missing: ADD JAR" in flat(errors)
    errors = hivesh("CREATE TEMPORARY FUNCTION f AS 'org.apache.hadoop.hive.ql.udf.UDFHex';").stderr
    assert "hivesh lacks the libraries that come with Hive" in errors


@pytest.mark.parametrize(
    ("environment", "message"),
    [(NO_JAVA, "none is on PATH"), ({"JAVA_HOME": "/nonexistent[1]"}, "under JAVA_HOME")],
)
def test_without_java_it_says_what_to_install(hivesh, environment, message):
    for script in create("DecodeUrl"), "SELECT reflect('a.B', 'c');", "SELECT xml_query('1', '');":
        errors = flat(hivesh(script, env=environment).stderr)
        assert message in errors
        assert "default-jdk-headless" in errors


def test_java_that_cannot_start(hivesh, tmp_path):
    (tmp_path / "lib/server").mkdir(parents=True)
    (tmp_path / "lib/server/libjvm.so").write_text("no library")
    assert "did not start" in hivesh(create("DecodeUrl"), env={"JAVA_HOME": str(tmp_path)}).stderr


def test_the_users_options_for_java_hold(hivesh):
    options = {"JAVA_TOOL_OPTIONS": "-XX:+UseParallelGC -Xmx64m -Dsite=example"}
    script = "SELECT reflect('java.lang.System', 'getProperty', 'site');"
    assert hivesh(script, env=options).stdout == "example\n"


def test_no_jvm_is_loaded_until_one_is_needed(hivesh):
    traced = {"LD_DEBUG": "files"}
    assert "libjvm" not in hivesh("ADD JAR udfs.jar; SELECT upper('a');", env=traced).stderr
    assert "libjvm" in hivesh(create("DecodeUrl"), env=traced).stderr


def test_common_reflection_needs_no_java():
    script = "SELECT reflect('java.lang.Math', 'abs', -1), reflect2('a', 'toUpperCase');"
    assert rows(script, env=NO_JAVA) == "1\tA\n"


def test_classpath_that_cannot_be_written(hivesh):
    result = hivesh("", "--classpath", env={"XDG_CACHE_HOME": "/dev/null"})
    assert (result.returncode, result.stdout) == (1, "")
    assert "cannot write /dev/null/hivesh" in result.stderr


def test_rows_arrive_in_order_on_one_instance(hivesh, folder):
    count = 200_000
    (folder / "lines.txt").write_text("".join(f"{i:040}\n" for i in range(1, count + 1)))
    script = "SET hivesh.threads=4; SELECT count(*) FROM t WHERE f(line) = CAST(line AS INT);"
    options = "--table", "t=lines.txt", "--format=lines", "--columns=line"
    result = hivesh(create("Habits$Counter") + script, *options)
    assert result.stdout == f"{count}\n", result.stderr


@pytest.mark.skipif(SANITIZED, reason="a sanitizer's own memory would be counted")
def test_memory_does_not_grow_with_the_rows(folder):
    (folder / "long.txt").write_text(("a+" * 500 + "\n") * 1000)
    query = "SELECT count(f(concat(line, n))) FROM t"
    query += " LATERAL VIEW explode(split(space(500), ' ')) v AS n"
    options = "--table", "t=long.txt", "--format=lines", "--columns=line"
    process = subprocess.Popen([HIVESH, *options, "-e", create("DecodeUrl") + query], cwd=folder)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = status
    assert status == 0
    assert usage.ru_maxrss < 200_000  # kilobytes, for half a gigabyte each way


@pytest.fixture
def prompt(folder):
    with Terminal(env=java_environment(), cwd=folder, columns=200) as terminal:
        yield terminal.ready()


@pytest.mark.parametrize(
    ("name", "call", "message"),
    [
        ("Habits$Throws", "f(0)", "ArithmeticException at com.example.hive.Habits$Throws.evaluate"),
        ("Habits$Throws", "f(CAST(NULL AS INT))", "declare the parameter as Integer"),
        ("Habits$Recurses", "f(0)", "StackOverflowError"),
        ("Habits$Exhausts", "f()", "OutOfMemoryError"),
    ],
)
def test_the_shell_outlives_a_failure(prompt, name, call, message):
    prompt.enter(create(name))
    assert message in prompt.enter(f"SELECT {call};")
    prompt.enter(create("DecodeUrl"))
    assert "a b" in prompt.enter("SELECT f('a+b');")


@pytest.mark.parametrize(
    "call",
    ["f(true)", "f(false)", "reflect('com.example.hive.Habits$Hangs', 'evaluate', false)"],
)
def test_ctrl_c_stops_java(prompt, call):
    prompt.enter(create("Habits$Hangs"))
    for _ in range(2):
        prompt.send(f"SELECT {call};\r")
        prompt.expect("hanging")
        prompt.send("\x03")
        prompt.expect("Interrupted")
        prompt.expect(PROMPT)
    prompt.enter(create("DecodeUrl"))
    assert "a b" in prompt.enter("SELECT f('a+b');")


def test_damaged_jars_are_named_and_can_be_replaced(prompt, folder):
    whole = (folder / "udfs.jar").read_bytes()
    (folder / "bad.jar").write_bytes(whole[: len(whole) // 2])
    assert "bad.jar is damaged" in prompt.enter(create("DecodeUrl", "bad.jar"))
    rewrite_jar(folder, "bad.jar", lambda code: code[:100])
    assert "ClassFormatError" in prompt.enter(create("DecodeUrl", "bad.jar"))
    (folder / "bad.jar").write_bytes(whole)
    prompt.enter(create("DecodeUrl", "bad.jar"))
    assert "a b" in prompt.enter("SELECT f('a+b');")


def test_the_new_name_is_completed_and_suggested(prompt):
    prompt.enter(create("DecodeUrl").replace(" f ", " unescape_link "))
    assert "did you mean unescape_link" in prompt.enter("SELECT unescape_lnk('a');")
    assert "unescape_link(url) - decodes" in prompt.enter("DESCRIBE FUNCTION unescape_l\t;")


def test_builds_without_java(tmp_path):
    """Only udf/jvm.c depends on the JDK, so that is what is built again."""
    target = tmp_path / "src/udf/jvm.o"
    command = ["make", f"BUILD={tmp_path}", "JAVAC=no-such-javac", target]
    subprocess.run(command, cwd=ROOT, check=True, timeout=SECONDS, env={"PATH": os.environ["PATH"]})
    assert b"hivesh was built without" in target.read_bytes()
