// typst compile typst.typ
The weight $w_i^2$ of each sample, for $alpha in RR$, grows from one year to the next, so we may write
$ sum_(i=1)^n sqrt(x_i)/2 = mat(a, b; c, d; e, f) $
and the same is true of the other samples, which were all drawn in the second year of the survey.
