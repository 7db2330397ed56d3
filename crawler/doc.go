// Package crawler goes from an address to stripped pages. It knows no database, index or interface:
// what it finds is handed to a Store.
package crawler
