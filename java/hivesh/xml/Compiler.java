package hivesh.xml;

import hivesh.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import javax.xml.transform.TransformerException;
import net.sf.saxon.om.NameChecker;
import net.sf.saxon.s9api.Processor;
import net.sf.saxon.s9api.QName;
import net.sf.saxon.s9api.SaxonApiException;
import net.sf.saxon.s9api.XQueryCompiler;
import net.sf.saxon.s9api.XQueryExecutable;
import net.sf.saxon.trans.LicenseException;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.value.SequenceType;

/** Compiles the queries of one call, in which its namespaces and variables need no declaration. */
final class Compiler {
  final Processor processor;
  final List<QName> variables = new ArrayList<>();
  private final LocalSources sources;
  private final List<String> namespaces;

  /** `namespaces` holds prefixes and URIs in turn. */
  Compiler(List<String> files, List<String> namespaces, List<String> variableNames) {
    this.namespaces = namespaces;
    sources = new LocalSources(files);
    processor = new Processor(sources);
    sources.setProcessor(processor);
    for (String name : variableNames) {
      if (!NameChecker.isValidNCName(name) || variables.contains(new QName(name))) {
        throw Failure.failed(
            "'" + name + "' cannot name a variable", "give each name once, without a $");
      }
      variables.add(new QName(name));
    }
  }

  XQueryExecutable compile(String query) {
    List<TransformerException> errors = new ArrayList<>();
    XQueryCompiler compiler = processor.newXQueryCompiler();
    compiler.setBaseURI(sources.base);
    compiler.setErrorListener(new LocalSources.Quiet() {
      @Override
      public void fatalError(TransformerException error) {
        errors.add(error);
      }
    });
    try {
      for (int i = 0; i < namespaces.size(); i += 2) {
        compiler.declareNamespace(namespaces.get(i), namespaces.get(i + 1));
      }
      for (QName variable : variables) declare(compiler, variable, query);
      return compiler.compile(query);
    } catch (SaxonApiException | XPathException | LicenseException failure) {
      throw refusal(errors.isEmpty() ? failure : errors.get(0));
    }
  }

  private static void declare(XQueryCompiler compiler, QName variable, String query)
      throws XPathException {
    String name = Pattern.quote(variable.getLocalName());
    if (Pattern.compile("declare\\s+variable\\s+\\$" + name + "\\s").matcher(query).find()) return;
    compiler.getUnderlyingStaticContext().declareGlobalVariable(
        variable.getStructuredQName(), SequenceType.ANY_SEQUENCE, null, true);
  }

  private static Failure refusal(Exception error) {
    String code = error instanceof XPathException
        ? ((XPathException) error).getErrorCodeLocalPart()
        : null;
    if ("XQST0009".equals(code) || "XQST0075".equals(code)) {
      return Failure.unsupported(
          "Saxon-HE, which runs XQuery for hivesh, cannot `import schema` or `validate`", "");
    }
    return Failure.failed(
        "the XQuery is wrong: " + error.getMessage() + (code == null ? "" : " (" + code + ")"), "");
  }
}
