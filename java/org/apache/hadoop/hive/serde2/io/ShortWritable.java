package org.apache.hadoop.hive.serde2.io;

import org.apache.hadoop.io.WritableComparable;

public class ShortWritable implements WritableComparable<Object> {
  private short value;

  public ShortWritable() {}
  public ShortWritable(short value) { this.value = value; }

  public short get() { return value; }
  public void set(short value) { this.value = value; }

  @Override public int compareTo(Object other) { return value - ((ShortWritable) other).value; }
  @Override public int hashCode() { return value; }
  @Override public String toString() { return String.valueOf(value); }

  @Override public boolean equals(Object other) {
    return other instanceof ShortWritable && value == ((ShortWritable) other).value;
  }
}
