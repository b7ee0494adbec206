package sql

type Scanner interface{ Scan(any) error }
