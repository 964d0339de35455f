package hivesh;

/** TypeKind of src/types/type.h, in its order. NONE stands for a parameter that takes anything. */
public enum Kind {
  NONE, VOID, BOOLEAN, TINYINT, SMALLINT, INT, BIGINT, DECIMAL, FLOAT, DOUBLE, STRING, VARCHAR,
  CHAR, BINARY, DATE, TIMESTAMP, INTERVAL_YEAR_MONTH, INTERVAL_DAY_TIME, ARRAY, MAP, STRUCT;

  private static final Kind[] ALL = values();

  public static Kind of(int ordinal) {
    return ALL[ordinal];
  }
}
