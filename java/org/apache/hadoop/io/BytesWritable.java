package org.apache.hadoop.io;

import java.util.Arrays;
import java.util.StringJoiner;

public class BytesWritable extends BinaryComparable
    implements WritableComparable<BinaryComparable> {
  private byte[] bytes;
  private int length;

  public BytesWritable() { this(new byte[0]); }
  public BytesWritable(byte[] bytes) { this(bytes, bytes.length); }

  public BytesWritable(byte[] bytes, int length) {
    this.bytes = bytes;
    this.length = length;
  }

  @Override public byte[] getBytes() { return bytes; }
  @Override public int getLength() { return length; }
  public byte[] copyBytes() { return Arrays.copyOf(bytes, length); }

  public void setSize(int size) {
    if (size > bytes.length) bytes = Arrays.copyOf(bytes, size);
    length = size;
  }

  public void set(BytesWritable other) { set(other.bytes, 0, other.length); }

  public void set(byte[] source, int start, int count) {
    setSize(count);
    System.arraycopy(source, start, bytes, 0, count);
  }

  @Override public String toString() {
    StringJoiner pairs = new StringJoiner(" ");
    for (byte each : copyBytes()) pairs.add(String.format("%02x", each));
    return pairs.toString();
  }
}
