-- Decodes a column of encoded URLs. In this folder: hivesh -f decode-urls.hql
CREATE TEMPORARY TABLE encoded (url STRING);
LOAD DATA LOCAL INPATH 'encoded-urls.txt' INTO TABLE encoded;

-- One call undoes one layer of encoding. A % with no two hex digits after it gives NULL.
SELECT reflect('java.net.URLDecoder', 'decode', url, 'UTF-8') FROM encoded;
