package org.apache.hadoop.hive.serde2.io;

import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.io.Writable;

public class HiveDecimalWritable implements Writable {
  private HiveDecimal value;

  public HiveDecimalWritable() { this((HiveDecimal) null); }
  public HiveDecimalWritable(HiveDecimal value) { this.value = value; }

  public void set(HiveDecimal value) { this.value = value; }
  public HiveDecimal getHiveDecimal() { return value; }
  public double doubleValue() { return value.doubleValue(); }

  @Override public int hashCode() { return value.hashCode(); }
  @Override public String toString() { return value.toString(); }

  @Override public boolean equals(Object other) {
    return other instanceof HiveDecimalWritable
        && value.equals(((HiveDecimalWritable) other).value);
  }
}
