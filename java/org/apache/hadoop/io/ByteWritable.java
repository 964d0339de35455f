package org.apache.hadoop.io;

public class ByteWritable implements WritableComparable<ByteWritable> {
  private byte value;

  public ByteWritable() {}
  public ByteWritable(byte value) { this.value = value; }

  public byte get() { return value; }
  public void set(byte value) { this.value = value; }

  @Override public int compareTo(ByteWritable other) { return Byte.compare(value, other.value); }
  @Override public int hashCode() { return value; }
  @Override public String toString() { return String.valueOf(value); }

  @Override public boolean equals(Object other) {
    return other instanceof ByteWritable && value == ((ByteWritable) other).value;
  }
}
