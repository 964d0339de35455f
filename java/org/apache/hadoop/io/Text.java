package org.apache.hadoop.io;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

public class Text extends BinaryComparable implements WritableComparable<BinaryComparable> {
  private byte[] bytes = {};
  private int length;

  public Text() {}
  public Text(String text) { set(text); }
  public Text(Text text) { set(text); }
  public Text(byte[] utf8) { set(utf8); }

  @Override public byte[] getBytes() { return bytes; }
  @Override public int getLength() { return length; }
  public byte[] copyBytes() { return Arrays.copyOf(bytes, length); }
  public int getTextLength() { return toString().length(); }

  public void clear() { length = 0; }
  public void set(Text text) { set(text.bytes, 0, text.length); }
  public void set(byte[] utf8) { set(utf8, 0, utf8.length); }

  public void set(String text) {
    bytes = text.getBytes(StandardCharsets.UTF_8);
    length = bytes.length;
  }

  public void set(byte[] utf8, int start, int count) {
    clear();
    append(utf8, start, count);
  }

  public void append(byte[] utf8, int start, int count) {
    if (length + count > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(length + count, 2 * length));
    }
    System.arraycopy(utf8, start, bytes, length, count);
    length += count;
  }

  /** The code point that starts at this byte, or -1. */
  public int charAt(int at) {
    if (at < 0 || at >= length || (bytes[at] & 0xC0) == 0x80) return -1;
    return new String(bytes, at, Math.min(4, length - at), StandardCharsets.UTF_8).codePointAt(0);
  }

  public int find(String wanted) { return find(wanted, 0); }

  /** Counts in bytes. */
  public int find(String wanted, int from) {
    Text needle = new Text(wanted);
    for (int at = from; at < length && at + needle.length <= length; at++) {
      if (needle.compareTo(bytes, at, needle.length) == 0) return at;
    }
    return -1;
  }

  public static String decode(byte[] utf8) throws CharacterCodingException {
    return decode(utf8, 0, utf8.length);
  }

  public static String decode(byte[] utf8, int start, int count) throws CharacterCodingException {
    return new String(utf8, start, count, StandardCharsets.UTF_8);
  }

  public static ByteBuffer encode(String text) throws CharacterCodingException {
    return StandardCharsets.UTF_8.encode(text);
  }

  @Override public String toString() {
    return new String(bytes, 0, length, StandardCharsets.UTF_8);
  }
}
