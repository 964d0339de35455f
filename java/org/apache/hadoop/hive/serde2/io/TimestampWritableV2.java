package org.apache.hadoop.hive.serde2.io;

import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.io.Writable;

public class TimestampWritableV2 implements Writable {
  private Timestamp value;

  public TimestampWritableV2() { this(Timestamp.ofEpochSecond(0)); }
  public TimestampWritableV2(Timestamp value) { this.value = value; }

  public void set(Timestamp value) { this.value = value; }
  public Timestamp getTimestamp() { return value; }
  public long getSeconds() { return value.toEpochSecond(); }
  public int getNanos() { return value.getNanos(); }

  @Override public int hashCode() { return value.hashCode(); }
  @Override public String toString() { return value.toString(); }

  @Override public boolean equals(Object other) {
    return other instanceof TimestampWritableV2
        && value.equals(((TimestampWritableV2) other).value);
  }
}
