package org.apache.hadoop.hive.common.type;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** At most 38 digits, without trailing zeros. What does not fit is null. */
public final class HiveDecimal implements Comparable<HiveDecimal> {
  public static final int MAX_PRECISION = 38;
  public static final HiveDecimal ZERO = create(0);
  public static final HiveDecimal ONE = create(1);

  private final BigDecimal value;

  private HiveDecimal(BigDecimal value) { this.value = value; }

  public static HiveDecimal create(BigDecimal exact) {
    int places = MAX_PRECISION - Math.max(0, exact.precision() - exact.scale());
    if (places < 0) return null;
    BigDecimal fitted = exact.setScale(places, RoundingMode.HALF_UP).stripTrailingZeros();
    return new HiveDecimal(fitted.setScale(Math.max(0, fitted.scale())));
  }

  public static HiveDecimal create(int value) { return create(BigDecimal.valueOf(value)); }
  public static HiveDecimal create(long value) { return create(BigDecimal.valueOf(value)); }
  public static HiveDecimal create(double value) { return create(Double.toString(value)); }

  public static HiveDecimal create(String text) {
    try {
      return create(new BigDecimal(text.trim()));
    } catch (NumberFormatException notANumber) {
      return null;
    }
  }

  public BigDecimal bigDecimalValue() { return value; }
  public double doubleValue() { return value.doubleValue(); }
  public float floatValue() { return value.floatValue(); }
  public long longValue() { return value.longValue(); }
  public int intValue() { return value.intValue(); }
  public int signum() { return value.signum(); }
  public int scale() { return value.scale(); }
  public int precision() { return Math.max(value.precision(), scale()); }

  public HiveDecimal abs() { return create(value.abs()); }
  public HiveDecimal negate() { return create(value.negate()); }
  public HiveDecimal add(HiveDecimal other) { return create(value.add(other.value)); }
  public HiveDecimal subtract(HiveDecimal other) { return create(value.subtract(other.value)); }
  public HiveDecimal multiply(HiveDecimal other) { return create(value.multiply(other.value)); }

  public HiveDecimal divide(HiveDecimal other) {
    if (other.signum() == 0) return null;
    return create(value.divide(other.value, MAX_PRECISION, RoundingMode.HALF_UP));
  }

  @Override public int compareTo(HiveDecimal other) { return value.compareTo(other.value); }
  @Override public int hashCode() { return value.hashCode(); }
  @Override public String toString() { return value.toPlainString(); }

  @Override public boolean equals(Object other) {
    return other instanceof HiveDecimal && compareTo((HiveDecimal) other) == 0;
  }
}
