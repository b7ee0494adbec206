package slices

import "iter"

func All[E any](s []E) iter.Seq2[int, E]
func Backward[E any](s []E) iter.Seq2[int, E]
func Values[E any](s []E) iter.Seq[E]
func Chunk[S any](s S, size int) iter.Seq[S]

func Collect[E any](seq iter.Seq[E]) []E
func Sorted[E any](seq iter.Seq[E]) []E
func SortedFunc[E any](seq iter.Seq[E], order any) []E
func SortedStableFunc[E any](seq iter.Seq[E], order any) []E

func Max[E any](s []E) E
func Min[E any](s []E) E
func MaxFunc[E any](s []E, order any) E
func MinFunc[E any](s []E, order any) E

func AppendSeq[S any](s S, seq any) S
func Clip[S any](s S) S
func Clone[S any](s S) S
func Compact[S any](s S) S
func CompactFunc[S any](s S, equal any) S
func Concat[S any](all ...S) S
func Delete[S any](s S, from, to int) S
func DeleteFunc[S any](s S, unwanted any) S
func Grow[S any](s S, room int) S
func Insert[S any](s S, at int, items ...any) S
func Repeat[S any](s S, count int) S
func Replace[S any](s S, from, to int, items ...any) S
