package org.apache.hadoop.hive.serde2.io;

import org.apache.hadoop.hive.common.type.Date;
import org.apache.hadoop.io.Writable;

public class DateWritableV2 implements Writable {
  private Date value;

  public DateWritableV2() { this(0); }
  public DateWritableV2(Date value) { this.value = value; }
  public DateWritableV2(int days) { this(Date.ofEpochDay(days)); }

  public void set(Date value) { this.value = value; }
  public Date get() { return value; }
  public int getDays() { return value.toEpochDay(); }

  @Override public int hashCode() { return value.hashCode(); }
  @Override public String toString() { return value.toString(); }

  @Override public boolean equals(Object other) {
    return other instanceof DateWritableV2 && value.equals(((DateWritableV2) other).value);
  }
}
