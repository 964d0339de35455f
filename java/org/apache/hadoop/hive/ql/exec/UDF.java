package org.apache.hadoop.hive.ql.exec;

public class UDF {
  public String[] getRequiredJars() { return null; }
  public String[] getRequiredFiles() { return null; }
}
