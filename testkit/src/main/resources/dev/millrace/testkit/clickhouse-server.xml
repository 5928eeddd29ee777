<?xml version="1.0"?>
<!-- For ClickHouseServer.java, which fills in the port and runs the server in this file's directory. -->
<yandex>
  <logger><level>warning</level><console>1</console></logger>
  <listen_host>127.0.0.1</listen_host>
  <http_port>@PORT@</http_port>
  <path>./data/</path>
  <timezone>UTC</timezone>
  <mark_cache_size>5368709120</mark_cache_size>
  <profiles>
    <default><allow_experimental_low_cardinality_type>1</allow_experimental_low_cardinality_type></default>
  </profiles>
  <users>
    <default>
      <password/><networks><ip>127.0.0.1</ip></networks><profile>default</profile><quota>default</quota>
    </default>
    <loader>
      <password>pä/ss@word</password><networks><ip>127.0.0.1</ip></networks><profile>default</profile><quota>default</quota>
    </loader>
  </users>
  <quotas><default/></quotas>
</yandex>
