package hivesh.xml;

import hivesh.Kind;
import net.sf.saxon.s9api.Processor;
import net.sf.saxon.s9api.XdmAtomicValue;
import net.sf.saxon.s9api.XdmEmptySequence;
import net.sf.saxon.s9api.XdmValue;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.type.BuiltInAtomicType;
import net.sf.saxon.type.Converter;
import net.sf.saxon.value.AtomicValue;
import net.sf.saxon.value.BooleanValue;
import net.sf.saxon.value.NumericValue;

/** Between Hive's values and the atomic values of XML Schema. */
final class Atoms {
  private Atoms() {}

  static XdmValue of(Object value) {
    return value == null ? XdmEmptySequence.getInstance() : XdmAtomicValue.makeAtomicValue(value);
  }

  /** XQuery's `cast as`. */
  static Object cast(AtomicValue atom, Kind kind, Processor processor) throws XPathException {
    if (kind == Kind.STRING) return atom.getStringValue();
    AtomicValue cast = Converter.convert(
        atom, schemaType(kind), processor.getUnderlyingConfiguration().getConversionRules());
    switch (kind) {
      case BOOLEAN: return ((BooleanValue) cast).getBooleanValue();
      case TINYINT: return (byte) ((NumericValue) cast).longValue();
      case SMALLINT: return (short) ((NumericValue) cast).longValue();
      case INT: return (int) ((NumericValue) cast).longValue();
      case BIGINT: return ((NumericValue) cast).longValue();
      case FLOAT: return ((NumericValue) cast).getFloatValue();
      default: return ((NumericValue) cast).getDoubleValue();
    }
  }

  private static BuiltInAtomicType schemaType(Kind kind) {
    switch (kind) {
      case BOOLEAN: return BuiltInAtomicType.BOOLEAN;
      case TINYINT: return BuiltInAtomicType.BYTE;
      case SMALLINT: return BuiltInAtomicType.SHORT;
      case INT: return BuiltInAtomicType.INT;
      case BIGINT: return BuiltInAtomicType.LONG;
      case FLOAT: return BuiltInAtomicType.FLOAT;
      default: return BuiltInAtomicType.DOUBLE;
    }
  }
}
