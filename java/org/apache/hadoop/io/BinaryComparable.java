package org.apache.hadoop.io;

import java.util.Arrays;

public abstract class BinaryComparable implements Comparable<BinaryComparable> {
  /** The first getLength() of these count. */
  public abstract byte[] getBytes();
  public abstract int getLength();

  public int compareTo(byte[] other, int start, int length) {
    byte[] bytes = getBytes();
    for (int i = 0; i < Math.min(getLength(), length); i++) {
      if (bytes[i] != other[start + i]) return (bytes[i] & 0xFF) - (other[start + i] & 0xFF);
    }
    return getLength() - length;
  }

  @Override public int compareTo(BinaryComparable other) {
    return compareTo(other.getBytes(), 0, other.getLength());
  }

  @Override public boolean equals(Object other) {
    return other instanceof BinaryComparable && compareTo((BinaryComparable) other) == 0;
  }

  @Override public int hashCode() {
    return Arrays.hashCode(Arrays.copyOf(getBytes(), getLength()));
  }
}
