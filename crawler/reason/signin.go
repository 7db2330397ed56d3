package reason

// Reasons why a sign-in was not taken.
const (
	PasswordRefused  Code = "password_refused"
	PasswordNotAsked Code = "password_not_asked"
	SignInRefused    Code = "sign_in_refused"
)
