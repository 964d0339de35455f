package hivesh.xml;

import hivesh.Failure;
import hivesh.Kind;
import hivesh.Primitives;
import hivesh.Reply;
import hivesh.Request;
import hivesh.Site;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import javax.xml.transform.stream.StreamSource;
import net.sf.saxon.s9api.SaxonApiException;
import net.sf.saxon.s9api.XQueryEvaluator;
import net.sf.saxon.s9api.XQueryExecutable;
import net.sf.saxon.s9api.XdmItem;
import net.sf.saxon.s9api.XdmSequenceIterator;
import net.sf.saxon.s9api.XdmValue;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.value.AtomicValue;

/** A call of one of Oracle's XML functions. An error on a row counts as a result with no items. */
public final class XmlQuery implements Site {
  /** XmlShape of src/functions/xml_query.c, in its order. */
  private enum Shape { ALL, FIRST, EXISTS, TABLE }

  private static final AtomicInteger lastStatementWarned = new AtomicInteger();

  private final int statement;
  private final Shape shape;
  private final Kind firstKind;
  private final Compiler compiler;
  private final XQueryExecutable query;
  private final List<XQueryExecutable> columns = new ArrayList<>();
  private List<?> bindings;

  public XmlQuery(Request request) {
    statement = request.count();
    shape = Shape.values()[request.count()];
    firstKind = request.kind();
    compiler = new Compiler(request.texts(), request.texts(), request.texts());
    query = compiler.compile(request.text());
    for (String column : request.texts()) columns.add(compiler.compile(column));
  }

  /** The argument is a document, or a struct of names and values; either may be NULL. */
  @Override
  public void run(Request request, Reply reply) {
    Object input = request.value();
    bindings = input instanceof List ? (List<?>) input : null;
    List<Object> results = new ArrayList<>();
    OverflowGuard.active.set(true);
    try {
      collect(input instanceof String ? parse((String) input) : null, results);
    } catch (SaxonApiException | XPathException | RuntimeException | StackOverflowError error) {
      if (input != null) warn(error);
      results.clear();
    } finally {
      OverflowGuard.active.set(null);
    }
    if (shape == Shape.EXISTS) {
      Primitives.write(Kind.BOOLEAN, !results.isEmpty(), reply);
    } else if (shape == Shape.FIRST) {
      Primitives.write(firstKind, results.isEmpty() ? null : results.get(0), reply);
    } else {
      reply.kind(Kind.ARRAY).count(results.size());
      for (Object result : results) Primitives.write(Kind.STRING, result, reply);
    }
  }

  private XdmItem parse(String xml) throws SaxonApiException {
    return compiler.processor.newDocumentBuilder().build(new StreamSource(new StringReader(xml)));
  }

  private void collect(XdmItem document, List<Object> results)
      throws SaxonApiException, XPathException {
    for (XdmSequenceIterator<XdmItem> items = start(query, document); items.hasNext(); ) {
      XdmItem item = items.next();
      if (shape == Shape.TABLE) {
        for (XQueryExecutable column : columns) results.add(cell(column, item));
      } else if (shape == Shape.EXISTS) {
        results.add(item);
      } else {
        for (AtomicValue atom : item.getUnderlyingValue().atomize()) {
          results.add(Atoms.cast(atom, firstKind, compiler.processor));
        }
      }
      if ((shape == Shape.FIRST || shape == Shape.EXISTS) && !results.isEmpty()) return;
    }
  }

  private String cell(XQueryExecutable column, XdmItem row) {
    try {
      XdmSequenceIterator<XdmItem> items = start(column, row);
      if (!items.hasNext()) return null;
      AtomicValue atom = items.next().getUnderlyingValue().atomize().head();
      return atom == null ? null : atom.getStringValue();
    } catch (SaxonApiException | XPathException | RuntimeException | StackOverflowError error) {
      warn(error);
      return null;
    }
  }

  private XdmSequenceIterator<XdmItem> start(XQueryExecutable executable, XdmItem context)
      throws SaxonApiException {
    XQueryEvaluator evaluator = executable.load();
    evaluator.setErrorListener(new LocalSources.Quiet());
    if (context != null) evaluator.setContextItem(context);
    for (int i = 0; i < compiler.variables.size(); i++) {
      XdmValue value = Atoms.of(bindings == null ? null : bindings.get(2 * i + 1));
      evaluator.setExternalVariable(compiler.variables.get(i), value);
    }
    return evaluator.iterator();
  }

  private void warn(Throwable error) {
    if (lastStatementWarned.getAndSet(statement) == statement) return;
    while (error.getCause() != null) error = error.getCause();
    String why = error.getMessage() == null ? error.toString() : error.getMessage();
    Failure.warn("An XQuery gives no items where it fails, first with: " + why);
  }
}
