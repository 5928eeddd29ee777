"""Streams a file through Polars: into DESTINATION, or without one into the maximum of each column, printed as JSON."""

import argparse
import os
import sys

import polars as pl

TYPES = {
    "UINT8": pl.UInt8,
    "UINT32": pl.UInt32,
    "INT64": pl.Int64,
    "FLOAT64": pl.Float64,
    "DATE": pl.Date,
    "SECONDS": pl.Datetime("ms"),
    "MILLIS": pl.Datetime("ms"),
    "MICROS": pl.Datetime("us"),
    "ZONED": pl.Datetime("us", "UTC"),
    "LABEL": pl.String,
    "TEXT": pl.String,
}


def access(location):
    if not location.startswith("s3://"):
        return {}
    names = ("AWS_ENDPOINT_URL", "AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_REGION")
    options = {name.lower(): os.environ[name] for name in names}
    return {"storage_options": options | {"aws_allow_http": "true"}, "credential_provider": None}


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("source")
parser.add_argument("destination", nargs="?")
parser.add_argument("--columns", required=True, help="NAME:TYPE,...")
parser.add_argument("--read", required=True, choices=("CSV", "NDJSON", "PARQUET"))
parser.add_argument("--header", action="store_true")
parser.add_argument("--to", choices=("CSV", "QUOTED_CSV", "NDJSON", "NDJSON_GZIP", "PARQUET"))
parser.add_argument("--revenue", action="store_true", help="query 1.1 of the Star Schema Benchmark")
args = parser.parse_args()

schema = {name: TYPES[kind] for name, kind in (column.split(":") for column in args.columns.split(","))}
match args.read:
    case "CSV":
        rows = pl.scan_csv(args.source, schema=schema, has_header=args.header, **access(args.source))
    case "NDJSON":
        # Its reader of JSON panics on integers of one byte.
        schema = {name: pl.UInt32 if kind == pl.UInt8 else kind for name, kind in schema.items()}
        rows = pl.scan_ndjson(args.source, schema=schema, **access(args.source))
    case "PARQUET":
        rows = pl.scan_parquet(args.source, **access(args.source))
match args.to:
    case None if args.revenue:
        discount = pl.col("LO_DISCOUNT")
        chosen = rows.filter(
            pl.col("LO_ORDERDATE").dt.year() == 1993, discount.is_between(1, 3), pl.col("LO_QUANTITY") < 25
        )
        revenue = chosen.select(revenue=(pl.col("LO_EXTENDEDPRICE").cast(pl.UInt64) * discount).sum())
        sys.stdout.write(revenue.collect(engine="streaming").write_ndjson())
    case None:
        sys.stdout.write(rows.max().collect(engine="streaming").write_ndjson())
    case "CSV" | "QUOTED_CSV":
        rows.sink_csv(args.destination, **access(args.destination))
    case "NDJSON":
        rows.sink_ndjson(args.destination, **access(args.destination))
    case "NDJSON_GZIP":
        rows.sink_ndjson(args.destination, compression="gzip", **access(args.destination))
    case "PARQUET":
        rows.sink_parquet(args.destination, compression="snappy", **access(args.destination))
