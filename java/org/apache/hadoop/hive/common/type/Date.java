package org.apache.hadoop.hive.common.type;

import java.time.LocalDate;

public class Date implements Comparable<Date> {
  private final LocalDate date;

  private Date(LocalDate date) { this.date = date; }

  public static Date of(int year, int month, int day) {
    return new Date(LocalDate.of(year, month, day));
  }

  public static Date ofEpochDay(int day) { return new Date(LocalDate.ofEpochDay(day)); }

  public static Date ofEpochMilli(long millis) {
    return ofEpochDay((int) Math.floorDiv(millis, 86400000L));
  }

  public int toEpochDay() { return (int) date.toEpochDay(); }
  public long toEpochSecond() { return date.toEpochDay() * 86400; }
  public long toEpochMilli() { return toEpochSecond() * 1000; }
  public int getYear() { return date.getYear(); }
  public int getMonth() { return date.getMonthValue(); }
  public int getDay() { return date.getDayOfMonth(); }
  public int lengthOfMonth() { return date.lengthOfMonth(); }

  /** Sunday is 1. */
  public int getDayOfWeek() { return date.getDayOfWeek().getValue() % 7 + 1; }

  @Override public int compareTo(Date other) { return date.compareTo(other.date); }
  @Override public int hashCode() { return date.hashCode(); }
  @Override public String toString() { return date.toString(); }

  @Override public boolean equals(Object other) {
    return other instanceof Date && compareTo((Date) other) == 0;
  }
}
