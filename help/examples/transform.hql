-- For real Hive: runs hivesh on the cluster, here for a function that Hive lacks.
-- hivesh must be installed on every node. In this folder:
--   hive --hivevar hivesh=/usr/local/bin/hivesh -f transform.hql
CREATE TEMPORARY TABLE links (id INT, url STRING);
INSERT INTO links VALUES
  (1, 'HTTP://Shop.Example/a/../b/%7Eann'), (2, NULL), (3, ''), (4, 'not a "URL"'), (5, 'url');

SELECT TRANSFORM (id, url)
USING '${hivesh} -S --table sent=- --format=transform --columns=id,url --outputformat=transform -e "SELECT id, url.normalize(url), url IS NULL FROM sent"'
AS (id INT, normal STRING, was_null BOOLEAN)
FROM links;
