package hivesh.xml;

import java.io.File;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.Reader;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.xml.XMLConstants;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import javax.xml.transform.ErrorListener;
import javax.xml.transform.Source;
import javax.xml.transform.TransformerException;
import javax.xml.transform.stream.StreamSource;
import net.sf.saxon.Configuration;
import net.sf.saxon.lib.StandardUnparsedTextResolver;
import net.sf.saxon.trans.XPathException;
import org.xml.sax.SAXException;
import org.xml.sax.XMLReader;

/** A set-up of Saxon that reads local files only, and never a DTD or an external entity. */
final class LocalSources extends Configuration {
  private static final String JDK_PARSERS =
      "com.sun.org.apache.xerces.internal.jaxp.SAXParserFactoryImpl";
  private static final int DOCUMENTS_KEPT = 16;

  /** Queries start from the working folder, in which the files of ADD FILE seem to lie. */
  final URI base = new File("").getAbsoluteFile().toURI();

  private final Map<File, File> added = new HashMap<>();
  private final Map<URI, Source> documents = new HashMap<>();
  private XMLReader idleParser;

  LocalSources(List<String> addedFiles) {
    for (String path : addedFiles) {
      added.put(new File(new File(base), new File(path).getName()), new File(path));
    }
    setErrorListener(new Quiet());
    setURIResolver(this::document);
    setUnparsedTextURIResolver(this::text);
    setModuleURIResolver(this::modules);
    setCollectionFinder((context, uri) -> {
      throw new XPathException("hivesh has no collections");
    });
  }

  @Override
  public XMLReader getSourceParser() {
    XMLReader parser = idleParser == null ? newParser() : idleParser;
    idleParser = null;
    return parser;
  }

  @Override
  public void reuseSourceParser(XMLReader parser) {
    parser.setEntityResolver(null);
    idleParser = parser;
  }

  @Override
  public XMLReader getStyleParser() {
    return newParser();
  }

  private static XMLReader newParser() {
    try {
      SAXParserFactory factory = SAXParserFactory.newInstance(JDK_PARSERS, null);
      factory.setNamespaceAware(true);
      factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
      factory.setFeature("http://apache.org/xml/features/nonvalidating/load-external-dtd", false);
      XMLReader parser = factory.newSAXParser().getXMLReader();
      parser.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
      return parser;
    } catch (ParserConfigurationException | SAXException unexpected) {
      throw new IllegalStateException(unexpected);
    }
  }

  private URI resolve(String reference, String from) throws XPathException {
    try {
      URI start = from == null || from.isEmpty() ? base : new URI(from);
      return start.resolve(new URI(reference.replace(" ", "%20")));
    } catch (URISyntaxException malformed) {
      throw new XPathException(malformed.getMessage());
    }
  }

  /** Java would fetch even a file: URI from the network, if it names a host. */
  private File locate(URI uri) throws XPathException {
    if (!"file".equals(uri.getScheme()) || uri.getAuthority() != null || uri.getPath() == null) {
      throw new XPathException("hivesh reads only local files, and not " + uri);
    }
    File file = new File(uri.getPath());
    file = added.getOrDefault(file, file);
    if (!file.isFile()) throw new XPathException("there is no file " + file);
    return file;
  }

  /** A document is parsed once, and not for every row. */
  private Source document(String reference, String from) throws XPathException {
    URI uri = resolve(reference, from);
    Source document = documents.get(uri);
    if (document == null) {
      document = buildDocumentTree(new StreamSource(locate(uri))).getRootNode();
      if (documents.size() == DOCUMENTS_KEPT) documents.clear();
      documents.put(uri, document);
    }
    return document;
  }

  private Reader text(URI uri, String encoding, Configuration unused) throws XPathException {
    return new StandardUnparsedTextResolver().resolve(locate(uri).toURI(), encoding, this);
  }

  private StreamSource[] modules(String namespace, String from, String[] references)
      throws XPathException {
    if (references.length == 0) throw new XPathException("import module needs: at 'file name'");
    StreamSource[] modules = new StreamSource[references.length];
    for (int i = 0; i < modules.length; i++) {
      URI uri = resolve(references[i], from);
      try {
        modules[i] = new StreamSource(new FileInputStream(locate(uri)), uri.toString());
      } catch (FileNotFoundException unreadable) {
        throw new XPathException(unreadable.getMessage());
      }
    }
    return modules;
  }

  /** Saxon would print each error besides throwing it. */
  static class Quiet implements ErrorListener {
    @Override
    public void warning(TransformerException warning) {}

    @Override
    public void error(TransformerException error) {}

    @Override
    public void fatalError(TransformerException error) {}
  }
}
