package org.apache.hadoop.io;

public class FloatWritable implements WritableComparable<FloatWritable> {
  private float value;

  public FloatWritable() {}
  public FloatWritable(float value) { this.value = value; }

  public float get() { return value; }
  public void set(float value) { this.value = value; }

  @Override public int compareTo(FloatWritable other) { return Float.compare(value, other.value); }
  @Override public int hashCode() { return Float.floatToIntBits(value); }
  @Override public String toString() { return String.valueOf(value); }

  @Override public boolean equals(Object other) {
    return other instanceof FloatWritable && value == ((FloatWritable) other).value;
  }
}
