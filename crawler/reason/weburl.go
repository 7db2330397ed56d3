package reason

// Text that is no usable web address.
const (
	AddressEmpty     Code = "address_empty"
	AddressMalformed Code = "address_malformed"
	AddressNotWeb    Code = "address_not_web"
	AddressOverlong  Code = "address_overlong"
)
