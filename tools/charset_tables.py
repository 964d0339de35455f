#!/usr/bin/env python3
"""Writes src/jdk/charset_tables.c: Java's charset names, and where its tables differ from ICU's.

usage: tools/charset_tables.py JAVA > src/jdk/charset_tables.c

JAVA is the `java` of a JDK 21, which is asked to decode every code and encode every character.
"""

import ctypes
import ctypes.util
import subprocess
import sys
import tempfile
import textwrap
from dataclasses import dataclass, field
from pathlib import Path

# Java's name: the form, and the ICU converter whose table comes nearest.
MULTIBYTE = {
    "Big5": ("FORM_DOUBLE_BYTE", "windows-950-2000"),
    "Big5-HKSCS": ("FORM_STRICT_PAIRS", "ibm-1375_P100-2008"),
    "EUC-JP": ("FORM_EUC_JP", "euc-jp-2007"),
    "EUC-KR": ("FORM_DOUBLE_BYTE", "ibm-970"),
    "GB18030": ("FORM_GB18030", "gb18030"),
    "GB2312": ("FORM_DOUBLE_BYTE", "ibm-1383_P110-1999"),
    "GBK": ("FORM_DOUBLE_BYTE", "windows-936-2000"),
    "Shift_JIS": ("FORM_DOUBLE_BYTE", "ibm-943_P15A-2003"),
    "windows-31j": ("FORM_DOUBLE_BYTE", "ibm-943_P15A-2003"),
    "x-mswin-936": ("FORM_DOUBLE_BYTE", "windows-936-2000"),
    "x-windows-949": ("FORM_DOUBLE_BYTE", "windows-949-2000"),
    "x-windows-950": ("FORM_DOUBLE_BYTE", "windows-950-2000"),
}
UNICODE = {
    "UTF-8": "FORM_UTF8",
    "UTF-16": "FORM_UTF16, .reads_mark = true, .writes_mark = true",
    "UTF-16BE": "FORM_UTF16",
    "UTF-16LE": "FORM_UTF16, .little_endian = true",
    "x-UTF-16LE-BOM": "FORM_UTF16, .little_endian = true, .reads_mark = true, .writes_mark = true",
    "UTF-32": "FORM_UTF32, .reads_mark = true",
    "UTF-32BE": "FORM_UTF32",
    "UTF-32LE": "FORM_UTF32, .little_endian = true",
    "X-UTF-32BE-BOM": "FORM_UTF32, .writes_mark = true",
    "X-UTF-32LE-BOM": "FORM_UTF32, .little_endian = true, .writes_mark = true",
}
MOST_SINGLE_BYTE_RUNS = 40  # past this, ICU does not really have the charset

PROBE = """
import java.nio.charset.*;
import java.util.*;

class Probe {
  static final StringBuilder out = new StringBuilder();

  static void decode(Charset charset, byte... code) {
    int[] read = new String(code, charset).codePoints().toArray();
    boolean one = read.length == 1 && (read[0] != 0xFFFD || code.length == 4);
    out.append("decode " + HexFormat.of().formatHex(code) + " " + (one ? read[0] : 0) + "\\n");
  }

  public static void main(String[] multibyte) {
    for (Charset charset : Charset.availableCharsets().values()) {
      String name = charset.name();
      out.append("charset " + name + " " + String.join(" ", new TreeSet<>(charset.aliases())));
      out.append("\\n");
      boolean wide = List.of(multibyte).contains(name);
      if (!wide && (!charset.canEncode() || charset.newEncoder().maxBytesPerChar() > 1)) continue;
      for (int i = 1; i < 0x100; i++) decode(charset, (byte) i);
      for (int i = 0x8000; wide && i < 0x10000; i++) {
        if (new String(new byte[] {(byte) (i >> 8)}, charset).charAt(0) != 0xFFFD) continue;
        decode(charset, (byte) (i >> 8), (byte) i);
        if (name.equals("EUC-JP")) decode(charset, (byte) 0x8F, (byte) (i >> 8), (byte) i);
      }
      for (int i = 0; name.equals("GB18030") && i < 39420; i++)
        decode(charset, (byte) (0x81 + i / 12600), (byte) (0x30 + i / 1260 % 10),
               (byte) (0x81 + i / 10 % 126), (byte) (0x30 + i % 10));
      for (int i = 0x80; i < (name.equals("Big5-HKSCS") ? 0x30000 : 0x10000); i++) {
        byte[] code = Character.toString(i).getBytes(charset);
        if (code[0] == '?') continue;
        out.append("encode " + HexFormat.of().formatHex(code) + " " + i + "\\n");
      }
    }
    System.out.print(out);
  }
}
"""

Run = tuple[int, int, int]  # first key, last key, the first key's value


@dataclass
class Observed:
    name: str
    aliases: list[str]
    decoded: dict[int, int] = field(default_factory=dict)  # 0 where a code means nothing
    encoded: dict[int, int] = field(default_factory=dict)


def observe(java: str) -> list[Observed]:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "Probe.java")
        source.write_text(PROBE, encoding="utf-8")
        output = subprocess.check_output([java, source, *MULTIBYTE], text=True)
    charsets: list[Observed] = []
    for line in output.splitlines():
        kind, first, *rest = line.split()
        if kind == "charset":
            charsets.append(Observed(first, rest))
        elif kind == "decode":
            charsets[-1].decoded[int(first, 16)] = int(rest[0])
        else:
            charsets[-1].encoded[int(rest[0])] = int(first, 16)
    return charsets


class Icu:
    def __init__(self) -> None:
        path = ctypes.util.find_library("icuuc") or sys.exit("ICU is not installed")
        library, version = ctypes.CDLL(path), path.rsplit(".", 1)[1]
        self.open = library[f"ucnv_open_{version}"]
        self.open.restype = ctypes.c_void_p
        self.to_utf16 = library[f"ucnv_toUChars_{version}"]
        self.set_callback = library[f"ucnv_setToUCallBack_{version}"]
        self.stop = library[f"UCNV_TO_U_CALLBACK_STOP_{version}"]

    def table(self, name: str, codes: list[int]) -> dict[int, int] | None:
        """What the converter reads in each code, or None if ICU lacks it."""
        status = ctypes.c_int(0)
        converter = ctypes.c_void_p(self.open(name.encode(), ctypes.byref(status)))
        if not converter:
            return None
        self.set_callback(converter, self.stop, None, None, None, ctypes.byref(status))
        units = ctypes.create_string_buffer(16)
        table = {}
        for code in codes:
            status.value = 0
            raw = code.to_bytes((code.bit_length() + 7) // 8, "big")
            count = self.to_utf16(converter, units, 8, raw, len(raw), ctypes.byref(status))
            read = units.raw[: 2 * count].decode("utf-16") if status.value <= 0 else ""
            table[code] = ord(read) if len(read) == 1 else 0
        return table


def corrections(wanted: dict[int, int], given: dict[int, int]) -> list[Run]:
    """The runs that turn `given` into `wanted`. A run of zeros may span keys that are 0 in both."""
    runs: list[Run] = []
    in_gap = False
    for key, value in sorted(wanted.items()):
        in_gap = in_gap and not value and key.bit_length() <= (runs[-1][0].bit_length() + 7) & ~7
        if value == given.get(key, 0):
            continue
        first, last, start = runs[-1] if runs else (0, 0, 0)
        if in_gap or (start and key == last + 1 and value == start + key - first):
            runs[-1] = (first, key, start)
        else:
            runs.append((key, key, value))
        in_gap = not value
    return runs


def runs_field(name: str, runs: list[Run]) -> str:
    items = ", ".join(f"{{0x{first:X}, 0x{last:X}, 0x{value:X}}}" for first, last, value in runs)
    return f", .{name} = RUNS({items})" if runs else ""


def leads_field(decoded: dict[int, int]) -> str:
    leads = {code >> 8 for code, read in decoded.items() if read and 0xFF < code <= 0xFFFF}
    starts = sorted(lead for lead in leads if lead - 1 not in leads)
    ends = sorted(lead for lead in leads if lead + 1 not in leads)
    return runs_field("leads", [(start, end, 1) for start, end in zip(starts, ends, strict=True)])


def form_fields(charset: Observed, icu: Icu) -> str:
    if charset.name in UNICODE:
        return UNICODE[charset.name]
    if any(charset.decoded.get(code) != code for code in range(1, 0x80)):
        return "FORM_UNSUPPORTED"
    decoded = {code: read for code, read in charset.decoded.items() if code >= 0x80}
    form, converter = MULTIBYTE.get(charset.name, ("FORM_SINGLE_BYTE", charset.name))
    given = icu.table(converter, list(decoded))
    if given is None:
        converter, given = "ISO-8859-1", {code: code for code in decoded}
    readings = corrections(decoded, given)
    if form == "FORM_SINGLE_BYTE" and len(readings) > MOST_SINGLE_BYTE_RUNS:
        return "FORM_UNSUPPORTED"
    inverse = {read: code for code, read in sorted(decoded.items(), reverse=True) if read >= 0x80}
    writings = corrections(dict.fromkeys(inverse, 0) | charset.encoded, inverse)
    leads = leads_field(decoded) if form == "FORM_DOUBLE_BYTE" else ""
    tables = runs_field("readings", readings) + runs_field("writings", writings)
    return f'{form}, "{converter}"{leads}{tables}'


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    icu = Icu()
    print("// Written by tools/charset_tables.py from what Java 21 answers. Do not edit.")
    print('#include "jdk/charset_tables.h"\n\n// clang-format off\nconst Charset charsets[] = {')
    for charset in observe(sys.argv[1]):
        aliases = textwrap.wrap(" ".join(charset.aliases), 68, break_on_hyphens=False) or [""]
        quoted = ' " "'.join(aliases).replace(" ", "~").replace('"~"', '" "')
        row = f'{{"{charset.name}", "{quoted}", {form_fields(charset, icu)}}},'
        row = row.replace(", 0x", ",~0x").replace(" = ", "~=~")
        lines = textwrap.wrap(row, 96, subsequent_indent=" ", break_on_hyphens=False)
        print(textwrap.indent("\n".join(lines), "    ").replace("~", " "))
    print("};\n// clang-format on\n\nconst size_t charset_count = COUNT_OF(charsets);")


if __name__ == "__main__":
    main()
