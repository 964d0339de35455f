package org.apache.hadoop.io;

public class DoubleWritable implements WritableComparable<DoubleWritable> {
  private double value;

  public DoubleWritable() {}
  public DoubleWritable(double value) { this.value = value; }

  public double get() { return value; }
  public void set(double value) { this.value = value; }

  @Override public int compareTo(DoubleWritable other) {
    return Double.compare(value, other.value);
  }
  @Override public int hashCode() { return (int) Double.doubleToLongBits(value); }
  @Override public String toString() { return String.valueOf(value); }

  @Override public boolean equals(Object other) {
    return other instanceof DoubleWritable && value == ((DoubleWritable) other).value;
  }
}
