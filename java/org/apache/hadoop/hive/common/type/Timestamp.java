package org.apache.hadoop.hive.common.type;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;

public class Timestamp implements Comparable<Timestamp> {
  private final LocalDateTime time;

  public Timestamp(LocalDateTime time) { this.time = time; }

  public static Timestamp ofEpochSecond(long seconds) { return ofEpochSecond(seconds, 0); }

  public static Timestamp ofEpochSecond(long seconds, int nanos) {
    return new Timestamp(LocalDateTime.ofEpochSecond(seconds, nanos, ZoneOffset.UTC));
  }

  public static Timestamp ofEpochMilli(long millis) {
    return new Timestamp(LocalDateTime.ofInstant(Instant.ofEpochMilli(millis), ZoneOffset.UTC));
  }

  public long toEpochSecond() { return time.toEpochSecond(ZoneOffset.UTC); }
  public long toEpochMilli() { return time.toInstant(ZoneOffset.UTC).toEpochMilli(); }
  public int getYear() { return time.getYear(); }
  public int getMonth() { return time.getMonthValue(); }
  public int getDay() { return time.getDayOfMonth(); }
  public int getHours() { return time.getHour(); }
  public int getMinutes() { return time.getMinute(); }
  public int getSeconds() { return time.getSecond(); }
  public int getNanos() { return time.getNano(); }
  public String format(DateTimeFormatter formatter) { return time.format(formatter); }

  /** Sunday is 1. */
  public int getDayOfWeek() { return time.getDayOfWeek().getValue() % 7 + 1; }

  @Override public int compareTo(Timestamp other) { return time.compareTo(other.time); }
  @Override public int hashCode() { return time.hashCode(); }

  @Override public String toString() {
    return format(DateTimeFormatter.ISO_LOCAL_DATE_TIME).replace('T', ' ');
  }

  @Override public boolean equals(Object other) {
    return other instanceof Timestamp && compareTo((Timestamp) other) == 0;
  }
}
