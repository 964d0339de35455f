package org.apache.hadoop.io;

public class IntWritable implements WritableComparable<IntWritable> {
  private int value;

  public IntWritable() {}
  public IntWritable(int value) { this.value = value; }

  public int get() { return value; }
  public void set(int value) { this.value = value; }

  @Override public int compareTo(IntWritable other) { return Integer.compare(value, other.value); }
  @Override public int hashCode() { return value; }
  @Override public String toString() { return String.valueOf(value); }

  @Override public boolean equals(Object other) {
    return other instanceof IntWritable && value == ((IntWritable) other).value;
  }
}
