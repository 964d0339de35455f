package org.apache.hadoop.io;

public class LongWritable implements WritableComparable<LongWritable> {
  private long value;

  public LongWritable() {}
  public LongWritable(long value) { this.value = value; }

  public long get() { return value; }
  public void set(long value) { this.value = value; }

  @Override public int compareTo(LongWritable other) { return Long.compare(value, other.value); }
  @Override public int hashCode() { return (int) value; }
  @Override public String toString() { return String.valueOf(value); }

  @Override public boolean equals(Object other) {
    return other instanceof LongWritable && value == ((LongWritable) other).value;
  }
}
