package org.apache.hadoop.hive.serde2.io;

public class ByteWritable extends org.apache.hadoop.io.ByteWritable {
  public ByteWritable() {}
  public ByteWritable(byte value) { super(value); }
}
