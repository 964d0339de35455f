package org.apache.hadoop.io;

public class BooleanWritable implements WritableComparable<BooleanWritable> {
  private boolean value;

  public BooleanWritable() {}
  public BooleanWritable(boolean value) { this.value = value; }

  public boolean get() { return value; }
  public void set(boolean value) { this.value = value; }

  @Override public int compareTo(BooleanWritable other) {
    return Boolean.compare(value, other.value);
  }
  @Override public int hashCode() { return value ? 0 : 1; }
  @Override public String toString() { return String.valueOf(value); }

  @Override public boolean equals(Object other) {
    return other instanceof BooleanWritable && value == ((BooleanWritable) other).value;
  }
}
